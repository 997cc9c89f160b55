// A first look at what a subject's specification gives, on a few short sequences that are always the same.
// It finds the oracle's fields, and the fields that may never have a value.
import { badInput } from '../../base/errors.ts';
import { seededRandom } from '../../base/random.ts';
import { sizeOf } from '../domain/rank.ts';
import { prefixesOf, type History, type Space } from '../domain/space.ts';
import { Realm } from '../loader/realm.ts';
import { alone } from '../subject/adapters.ts';
import {
  isRecord,
  isBlank,
  OBSERVATION,
  OUTPUT,
  ownFieldsOf,
  type Fields,
  type ModelSide,
  type Subject,
  type Survey,
} from '../subject/contract.ts';
import { Interpreter } from './interpreter.ts';

/** An oracle may take time that is exponential in the length. */
const MAX_LENGTH = 12;
const EVENTS = 24;

/** Each of the first events over and over, since counters need that, and then some at random. */
export function sampleOf(space: Space): History[] {
  const random = seededRandom('survey');
  const sizes = space.alphabets.slice(0, MAX_LENGTH).map(sizeOf);
  const walks = Math.max(Math.ceil(EVENTS / sizes.length), 4);
  return Array.from({ length: 2 * walks }, (_, walk) =>
    sizes.map((size, position) => space.event(position, walk < walks ? BigInt(walk) % size : random(size))),
  ).flatMap(prefixesOf);
}

/** The model is not run on this thread, since it may crash. This stands in for it, and agrees with nothing. */
async function withoutModel(subject: Subject): Promise<Subject> {
  const { machine } = subject.model.definition;
  const idle = {
    initial: () => ({}),
    [machine.apply ? 'apply' : 'step']: () => undefined,
    ...(machine.observe && { observe: () => ({}) }),
  };
  const model = new Realm<ModelSide>(undefined, () => alone(idle), 'instrumented');
  await model.load();
  return { ...subject, model, suite: { ...subject.suite, exec: undefined, compare: undefined } };
}

export async function survey(subject: Subject, heedsAssumption = true): Promise<Survey> {
  const { suite, fields: own, space } = subject;
  const { oracle, machine: reference } = subject.specification.definition;
  const interpreter = new Interpreter(await withoutModel(subject));
  interpreter.heedsAssumption &&= heedsAssumption;
  const { execution } = interpreter;
  const offered = new Set<string>();
  /** For each field that was seen, whether it had a value. */
  const seen = new Map<string, boolean>();
  const note = (field: string, value: unknown) =>
    seen.set(field, seen.get(field) === true || !isBlank(value));
  let firstThrow: string | undefined;

  const histories = (oracle ?? reference) ? sampleOf(space) : [];
  await interpreter.examine(histories, (outcome, index) => {
    if (outcome.kind === 'error' && outcome.party === 'oracle')
      firstThrow ??= `on ${JSON.stringify(histories[index])}: ${outcome.message}`;
    if (outcome.kind !== 'compared') return;
    if (oracle && Array.isArray(execution.oracleAnswer))
      firstThrow ??= 'expected() must return an object, not an array';
    else
      for (const [field, value] of Object.entries(execution.oracleAnswer)) {
        offered.add(field);
        note(field, value);
      }
    const { output, observation } = execution.reference ?? {};
    if (!reference) return;
    if (!own.includes(OBSERVATION)) note(OUTPUT, output);
    else note(OBSERVATION, observation);
    if (isRecord(observation))
      for (const [key, value] of Object.entries(observation)) note(`${OBSERVATION}.${key}`, value);
  });

  await interpreter.reset();
  const source = suite.oracle ?? suite.subject ?? suite.name;
  if (oracle && offered.size === 0 && interpreter.heedsAssumption) return survey(subject, false);
  // If the sample was all outside what the oracle is meant for, its fields are found as it gives them.
  if (oracle && offered.size === 0 && !suite.assume && !subject.specification.definition.enabled)
    throw badInput(
      firstThrow
        ? `${source}, ${firstThrow}`
        : `${source}: expected() must return an object with at least one field to compare`,
    );
  const clash = own.find((field) => offered.has(field));
  if (clash !== undefined)
    throw badInput(`${source}: the oracle's field ${clash} has the name of one of the subject's own`);
  const unknown = suite.compare?.find((field) => !offered.has(field) && !own.includes(field));
  if (unknown !== undefined && (offered.size > 0 || !oracle))
    throw badInput(
      `cannot compare "${unknown}": the fields of ${source} are ${[...ownFieldsOf(subject.model.definition, subject.specification.definition), ...offered].join(', ')}`,
    );

  const wanted =
    offered.size > 0 ? [...offered] : (suite.compare?.filter((field) => !own.includes(field)) ?? []);
  const oracleFields = wanted.filter((field) => suite.compare?.includes(field) ?? true);
  const compared = [...own, ...oracleFields];
  const isCompared = (name: string) =>
    compared.includes(name) || (own.includes(OBSERVATION) && name.startsWith(`${OBSERVATION}.`));
  return {
    oracleFields,
    doubtful: [...seen].flatMap(([name, hasValue]) => (!hasValue && isCompared(name) ? name : [])),
  };
}

/** Whether any event is enabled at the start, or there are too many to try now. */
export async function canStart(interpreter: Interpreter): Promise<boolean> {
  const size = Number(interpreter.subject.space.count(1));
  let isFound = size > 2 ** 16;
  if (!isFound)
    await interpreter.scan([{ length: 1, from: 0, to: size }], ({ kind }) => (isFound = kind !== 'excluded'));
  return isFound;
}

/** All that a subject gives on the sample, as text. */
export async function answersOf(interpreter: Interpreter): Promise<string> {
  return JSON.stringify(
    await interpreter.examine(sampleOf(interpreter.subject.space), (outcome) =>
      interpreter.describe(outcome),
    ),
  );
}

/** A control whose model lacks a field mismatches whatever its planted fault does, and so shows nothing. */
export async function fieldsMissingFromModel(interpreter: Interpreter): Promise<string[]> {
  const { subject, execution } = interpreter;
  const missing = new Set<string>();
  const present = new Set<string>();
  await interpreter.examine(sampleOf(subject.space), (outcome) => {
    if (outcome.kind !== 'compared') return;
    const pairs = [
      [execution.model.observation, execution.oracleAnswer, subject.oracleFields],
      [execution.model.observation, execution.reference?.observation, undefined],
    ] as const;
    for (const [actual, expected, fields] of pairs) {
      if (!isRecord(expected) && !fields) continue;
      for (const field of fields ?? Object.keys(expected as Fields)) {
        if ((actual as Fields | undefined)?.[field] !== undefined) present.add(field);
        else if ((expected as Fields)[field] !== undefined) missing.add(field);
      }
    }
  });
  return [...missing].filter((field) => !present.has(field));
}
