// One annotation by itself: its steps in order, and what it says at each. No scene is needed for this.
import type { Action } from './actions.ts';
import { clausesOf, type Clause } from './clauses.ts';
import { fold, pattern } from './patterns.ts';
import { checkIn, statementsIn, type Check, type Statement } from './statements.ts';
import { hasVerb } from './states.ts';
import { canClear, targetsIn } from './targets.ts';
import { thingAt, type Thing } from './things.ts';

export interface Remark extends Statement {
  /** How it is tied to its step. */
  readonly link: Clause['link'];
}

export interface ReadStep {
  readonly action?: Action;
  /** Where the words of the instruction begin and end. */
  readonly start: number;
  end: number;
  readonly targets: Thing[];
  /** The words after "until". */
  condition?: readonly [start: number, end: number];
  readonly remarks: Remark[];
  readonly checks: Check[];
}

export const holds = (action: Action | undefined) =>
  action?.manoeuvre === 'stop' || action?.manoeuvre === 'yield' || action?.manoeuvre === 'slow';

/** "Proceed on green" and "accelerate through the red light" say what the signal shows. */
const SIGNAL_SHOWN = pattern(
  '\\b(?:on|through|with|at|for|against) (?:the |a )?((?:still |now )?(?:green|red))(?: (?:traffic |turn )?(?:light|signal|arrow)\\b|\\s*$)',
);

function signalShown(text: string, from: number, to: number): Remark[] {
  const match = SIGNAL_SHOWN.exec(text.slice(from, to));
  if (!match) return [];
  const [start, end] = [from + match.index, from + match.index + match[0].length];
  const signal = {
    kind: 'signal',
    family: 'signal',
    words: match[0],
    start,
    end,
    plural: false,
    indefinite: false,
    traits: {},
  };
  return [{ subjects: [signal], predicate: match[1], start, end, link: 'despite' }];
}

function stepOf(text: string, action: Action, { start, end }: Clause): ReadStep {
  const { manoeuvre } = action;
  // Adapting speed for something that can clear is slowing for it.
  const targets =
    holds(action) || manoeuvre === 'adapt'
      ? targetsIn(text, action.end, end, manoeuvre === 'adapt' ? 'slow' : manoeuvre)
      : [];
  const remarks = manoeuvre === 'go' ? signalShown(text, action.end, end) : [];
  return { action, start: start + text.slice(start, end).search(/\S/), end, targets, remarks, checks: [] };
}

/** A stop takes its target from "until the bus has left" or "because the road is blocked". */
function addTargets(step: ReadStep, text: string, clause: Clause, statements: readonly Statement[]): void {
  const manoeuvre = step.action?.manoeuvre ?? 'stop';
  const named = statements.flatMap(({ subjects }) => (typeof subjects === 'string' ? [] : subjects));
  const words = text.slice(0, clause.end);
  const isAboutPath =
    clause.link === 'until' ? /\b(?:clear|free|empt|open)/ : /\b(?:block|obstruct|occupied|not\s+clear)/;
  const found = named.filter((thing) =>
    thing.family === 'path'
      ? isAboutPath.test(words.slice(clause.start))
      : canClear(thing, words, clause.link === 'until' ? manoeuvre : 'slow') ||
        (thing.traits.role === 'parked' && manoeuvre !== 'slow'),
  );
  const blocker = /\b(?:blocked|obstructed|occupied)\s+by\b/.exec(words.slice(clause.start));
  const by = blocker && thingAt(text, clause.start + blocker.index + blocker[0].length, clause.end);
  if (by && by.family !== 'scenery') found.splice(0, found.length, by);
  if (clause.link === 'until')
    step.condition = [clause.start + words.slice(clause.start).search(/\S/), clause.end];
  else if (step.targets.length > 0 || found.length === 0) return;
  step.targets.push(...found);
  step.end = Math.max(step.end, clause.end);
}

const MAY_NAME_TARGET: readonly Clause['link'][] = [
  'sentence',
  'main',
  'comma',
  'with',
  'and',
  'reason',
  'until',
];

/**
 * The steps of an annotation. There is always one, though it may have no action.
 * `carIsAnother` says that in "the car moves off" it is not the ego vehicle that does.
 */
export function readSentence(original: string, carIsAnother = false): ReadStep[] {
  const text = fold(original);
  const steps: ReadStep[] = [];
  /** What was said since the last step of this sentence. It belongs to the next one. */
  let said = { remarks: [] as Remark[], checks: [] as Check[], causes: [] as [Clause, Statement[]][] };
  let current: ReadStep | undefined;
  let before: Statement | undefined;
  let link: Clause['link'] = 'sentence';
  let spokeOfCheck = false;

  for (const clause of clausesOf(text, carIsAnother)) {
    if (/[.!?;\n]|\bthen\b/.test(text.slice(clause.opens, clause.start))) current = undefined;
    // A clause after "and" stands under the same link as the one before it.
    if (clause.link !== 'and' || clause.action || text[clause.opens] === ',') link = clause.link;
    if (clause.action) {
      const step = stepOf(text, clause.action, clause);
      steps.push(step);
      // In "accelerate and keep lane as the light is green", the reason is the first action's.
      const isAside =
        clause.link === 'while' ||
        (clause.link === 'and' &&
          !holds(clause.action) &&
          (current?.action?.manoeuvre === 'go' || clause.action.manoeuvre !== 'go'));
      const leads = current?.action?.manoeuvre === 'go' || holds(current?.action);
      if (!current || !isAside || !leads) current = step;
      else if (
        clause.link === 'and' &&
        holds(current.action) &&
        text.slice(current.action?.end, clause.opens).trim() === ''
      ) {
        // "Slow down and keep a gap to the cyclist".
        current.targets.push(...targetsIn(text, clause.action.end, clause.end, 'slow'));
        current.end = clause.end;
      }
      if (holds(clause.action))
        for (const [cause, statements] of said.causes) addTargets(current, text, cause, statements);
      current.remarks.unshift(...said.remarks);
      current.checks.push(...said.checks);
      said = { remarks: [], checks: [], causes: [] };
      continue;
    }
    const placed = link === clause.link ? clause : { ...clause, link };
    const isFact = link !== 'until' && link !== 'if';
    const check = checkIn(text, placed, spokeOfCheck);
    spokeOfCheck ||= check !== undefined;
    if (typeof check === 'object' && isFact && link !== 'before') (current ?? said).checks.push(check);
    if (check) continue;

    const statements = statementsIn(text, clause, before);
    before = statements.at(-1) ?? before;
    const stop = holds(current?.action)
      ? current
      : link === 'sentence' && holds(steps.at(-1)?.action)
        ? steps.at(-1)
        : undefined;
    if (
      MAY_NAME_TARGET.includes(link) ||
      (link === 'while' && hasVerb(text.slice(clause.start, clause.end), false))
    ) {
      if (stop) addTargets(stop, text, placed, statements);
      else if (!current) said.causes.push([placed, statements]);
    }
    if (!isFact || link === 'without' || (link === 'before' && current?.action?.manoeuvre !== 'go')) continue;
    (current ?? said).remarks.push(
      ...statements.map(({ subjects, predicate, start, end }) => ({ subjects, predicate, start, end, link })),
    );
  }

  const last = steps.at(-1);
  if (!last) return [{ start: 0, end: 0, targets: [], remarks: said.remarks, checks: said.checks }];
  last.remarks.push(...said.remarks);
  last.checks.push(...said.checks);
  return steps;
}

/** Once the ego vehicle has been told to stop for a car, "the car" is that one. */
export function readScene(texts: readonly string[], read: (text: string) => readonly ReadStep[]) {
  let carIsAnother = false;
  return texts.map((text) => {
    let steps = read(text);
    carIsAnother ||= steps.some(
      ({ action, targets }) =>
        action?.subject !== 'unclear' &&
        targets.some(({ kind }) => kind === 'vehicle' || kind === 'vehicle/car'),
    );
    if (carIsAnother && steps.some(({ action }) => action?.subject === 'unclear'))
      steps = readSentence(text, true);
    return steps;
  });
}
