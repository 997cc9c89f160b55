// Slips in writing a subject that would let a faulty model pass.
import { isObject, sameItems } from '../heap/contents.ts';
import { Snapshot } from '../heap/snapshot.ts';
import { isFinding } from '../results/outcome.ts';
import { hasGuard, type Subject } from '../subject/contract.ts';
import { positionReaderIn, reads } from '../subject/position.ts';
import type { Work } from './drive.ts';
import { Interpreter } from './interpreter.ts';
import type { Runner } from './runner.ts';
import { sampleOf } from './survey.ts';

const MOST_EVENTS_TRIED = 2 ** 12;

/** Whether the latest event's result looks like a next state that was thrown away. Unseen code is given the benefit of the doubt. */
function seemsLost({ realm, machine, state, output, hasReturned }: Runner): boolean {
  if (isObject(state)) {
    const keys = Object.keys(state);
    return isObject(output) && output !== state && keys.length > 0 && sameItems(Object.keys(output), keys);
  }
  if (!realm.script || state === undefined || !reads(machine.step ?? machine.apply, 0)) return false;
  return machine.apply ? typeof output === typeof state : !hasReturned;
}

/** A model whose every result is thrown away stays at its start, where it may well be right. */
function* lostResults({ execution, subject }: Interpreter): Work<string | undefined> {
  const { model, runners } = execution;
  const events = Number(subject.space.count(1));
  if (events > MOST_EVENTS_TRIED || (subject.model.script && positionReaderIn(subject))) return undefined;
  let isAnyRun = false;
  for (let rank = 0; rank < events; rank++) {
    execution.history = [subject.space.event(0, rank)];
    yield execution.start();
    const states = runners.map(({ state }) => state);
    const before = new Snapshot(states);
    yield execution.step();
    if (execution.outcome?.kind === 'excluded') continue;
    if (execution.outcome || !seemsLost(model) || !before.isWhole || before.hasChanged) return undefined;
    if (
      runners.some(({ state, realm }, side) => state !== states[side] || realm.state?.changes()?.size !== 0)
    )
      return undefined;
    isAnyRun = true;
  }
  if (!isAnyRun) return undefined;
  return model.machine.apply
    ? 'apply() never changes its state, and returns what looks like the next one. A reducer goes under step'
    : 'step() never returns a state, and a number or a string cannot be changed in place';
}

/** Runs the sample again without `enabled` and with the checks in reverse order, which must make no difference. */
async function interference(interpreter: Interpreter): Promise<string | undefined> {
  const { subject } = interpreter;
  const sample = sampleOf(subject.space);
  const outcomes = await interpreter.examine(sample, (outcome) => outcome);
  if (outcomes.some(isFinding)) return undefined;
  const passed = sample.filter((_, index) => outcomes[index].kind === 'compared');
  const reordered = new Interpreter(subject);
  reordered.execution.reorder();
  const hidden = (await reordered.examine(passed, isFinding)).indexOf(true);
  if (hidden < 0) return undefined;
  return `enabled(), observe() or an invariant changes the state, and that hides a failure on ${JSON.stringify(passed[hidden])}. Have it work on a copy`;
}

/** What the first states of the model and the reference have in common, which only an inline subject's can. */
export function sharedBySides(subject: Subject): Promise<Snapshot> {
  const interpreter = new Interpreter(subject);
  function* find(): Work<Snapshot> {
    const { execution } = interpreter;
    yield execution.start();
    const ofModel = new Set(new Snapshot([execution.model.state]).objects);
    return new Snapshot(
      new Snapshot([execution.reference?.state]).objects.filter((each) => ofModel.has(each)),
    );
  }
  return interpreter.run(find());
}

export async function mistakeIn(interpreter: Interpreter): Promise<string | undefined> {
  const { model, specification } = interpreter.subject;
  const { invariants, rules } = model.definition;
  const canInterfere = hasGuard(interpreter.subject) || Object.keys({ ...invariants, ...rules }).length > 0;
  // An oracle does not stand still with the model.
  const lost = specification.definition.oracle ? undefined : await interpreter.run(lostResults(interpreter));
  return lost ?? (canInterfere ? interference(interpreter) : undefined);
}
