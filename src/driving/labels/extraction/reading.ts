// One annotation by itself: its steps in order, and what it says at each. No scene is needed for this.
import { goes, holds, type Action } from './actions.ts';
import { checkIn, type Check } from './checks.ts';
import { clausesOf, type Clause, type Link } from './clauses.ts';
import { impliedBy, isPlainCar, metByEgo } from './ego.ts';
import { fold, pattern } from './patterns.ts';
import { statementsIn, type Statement } from './statements.ts';
import { hasVerb } from './states.ts';
import { canClear, targetsIn } from './targets.ts';
import { thingAt, type Thing } from './things.ts';

export interface Remark extends Statement {
  /** How it is tied to its step. */
  readonly link: Link;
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
  /** "Then" leads on to words that are neither a known action nor a statement, and so may be a GO. */
  hasUnknownSequel?: boolean;
}

/** "Proceed on green" and "accelerate through the red light" say what the signal shows. */
const SIGNAL_SHOWN = pattern(
  '(?:^|\\b(?:on|through|with|at|for|against)) (?:the |a )?((?:still |now )?(?:green|red))(?: (?:traffic |turn )?(?:light|signal|arrow)\\b|\\s*$)',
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
  // A car that is only under way may be driving up to the light.
  const passes = action.isUnderWay ? /\b(?:through|on)\b/.test(text.slice(action.end, end)) : goes(action);
  const remarks = passes ? signalShown(text, action.end, end) : [];
  return { action, start: start + text.slice(start, end).search(/\S/), end, targets, remarks, checks: [] };
}

/** A stop takes its target from "until the bus has left" or "because the road is blocked". */
function addTargets(step: ReadStep, text: string, clause: Clause, statements: readonly Statement[]): void {
  const manoeuvre = step.action?.manoeuvre ?? 'stop';
  const named = statements.flatMap(({ subjects, predicate }) =>
    typeof subjects === 'string' || (predicate === 'gone' && clause.link !== 'until') ? [] : subjects,
  );
  const words = text.slice(0, clause.end);
  const isAboutPath =
    clause.link === 'until' ? /\b(?:clear|free|empt|open)/ : /\b(?:block|obstruct|occupied|not\s+clear)/;
  const found = named.filter((thing) =>
    thing.family === 'path'
      ? isAboutPath.test(words.slice(clause.start))
      : (canClear(thing, words, clause.link === 'until' ? manoeuvre : 'slow') &&
          (thing.traits.role !== 'adjacent' || clause.link !== 'sentence')) ||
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

const MAY_NAME_TARGET: readonly Link[] = ['sentence', 'main', 'comma', 'with', 'and', 'reason', 'until'];

/** What has been said that no step has taken yet. */
const nothingSaid = () => ({
  remarks: [] as Remark[],
  checks: [] as Check[],
  causes: [] as [Clause, Statement[]][],
});

/** Whether a clause with no known action is about nothing else that is known either, as in "then floor it". */
function isUnknownStep(text: string, { start, end }: Clause, statements: readonly Statement[]): boolean {
  const isAboutAnother = statements.some(
    ({ subjects }) =>
      typeof subjects === 'string' ||
      subjects.some((thing) => thing.family !== 'unknown' && !isPlainCar(thing)),
  );
  return (
    !isAboutAnother &&
    !/^\s*(?:\w+ly\s+)?(?:look|watch|observ|monitor|signal|indicat)/.test(text.slice(start, end))
  );
}

class Reader {
  readonly #steps: ReadStep[] = [];
  /** The step that a clause would now be tied to. Without one, the clause waits for the next. */
  #current: ReadStep | undefined;
  #said = nothingSaid();
  #link: Link = 'sentence';
  #lastStatement: Statement | undefined;
  #spokeOfCheck = false;

  constructor(
    private readonly text: string,
    private readonly carIsEgo: boolean,
  ) {}

  read(clause: Clause): void {
    const { action, link, opens, start } = clause;
    if (/[.!?;\n]|\bthen\b/.test(this.text.slice(opens, start))) this.#current = undefined;
    // A statement after a bare "and" stands under the same link as the one before it.
    if (link !== 'and' || action || this.text[opens] === ',') this.#link = link;
    if (action) this.#instruct(action, clause);
    else this.#state(clause, this.#link === link ? clause : { ...clause, link: this.#link });
  }

  finish(): ReadStep[] {
    const { remarks, checks } = this.#said;
    const last = this.#steps.at(-1);
    last?.remarks.push(...remarks);
    last?.checks.push(...checks);
    return last ? this.#steps : [{ start: 0, end: 0, targets: [], remarks, checks }];
  }

  #instruct(action: Action, clause: Clause): void {
    const { text } = this;
    const step = stepOf(text, action, clause);
    this.#steps.push(step);
    const leader = this.#current?.action;
    const main = this.#current && leader && isAside(action, clause.link, leader) ? this.#current : step;
    // "Slow down and keep a gap to the cyclist".
    if (
      main !== step &&
      clause.link === 'and' &&
      holds(leader) &&
      text.slice(leader?.end, clause.opens).trim() === ''
    ) {
      main.targets.push(...targetsIn(text, action.end, clause.end, 'slow'));
      main.end = clause.end;
    }
    const { remarks, checks, causes } = this.#said;
    if (holds(action)) for (const [cause, statements] of causes) addTargets(main, text, cause, statements);
    main.remarks.unshift(...remarks);
    for (const implied of impliedBy(text.slice(0, clause.end), action, main.action))
      main.remarks.push({ ...implied, link: 'trigger' });
    main.checks.push(...checks);
    [this.#current, this.#said] = [main, nothingSaid()];
    if (action.subject !== 'none' && text.startsWith('approach', action.start))
      this.#approach(action, clause);
  }

  /** What the car approaches is the cause of a stop just before or after. */
  #approach(action: Action, clause: Clause): void {
    const met = metByEgo(this.text.slice(0, clause.end), clause.start, action.start - 1);
    const before = this.#steps.at(-2);
    if (before && holds(before.action)) addTargets(before, this.text, clause, met);
    else this.#said.causes.push([clause, met]);
  }

  /** `placed` is the clause under the link that governs it. */
  #state(clause: Clause, placed: Clause): void {
    const { text } = this;
    const { link } = placed;
    const [current, owner] = [this.#current, this.#current ?? this.#said];
    const isFact = link !== 'until' && link !== 'if';
    const check = checkIn(text, placed, this.#spokeOfCheck);
    this.#spokeOfCheck ||= check !== undefined;
    if (typeof check === 'object' && isFact && link !== 'before') owner.checks.push(check);
    if (check) return;

    const statements = statementsIn(text, clause, this.#lastStatement, this.carIsEgo);
    const last = this.#steps.at(-1);
    if (last && clause.link === 'then' && isUnknownStep(text, clause, statements))
      last.hasUnknownSequel = true;
    this.#lastStatement = statements.at(-1) ?? this.#lastStatement;
    if (
      MAY_NAME_TARGET.includes(link) ||
      (link === 'while' && hasVerb(text.slice(clause.start, clause.end), false))
    ) {
      const stop = [current, link === 'sentence' ? this.#steps.at(-1) : undefined].find((step) =>
        holds(step?.action),
      );
      if (stop) addTargets(stop, text, placed, statements);
      else if (!current) this.#said.causes.push([placed, statements]);
    }
    if (!isFact || link === 'without' || (link === 'before' && !goes(current?.action))) return;
    for (const { subjects, predicate, start, end, isOvertaken } of statements)
      owner.remarks.push({ subjects, predicate, start, end, isOvertaken, link });
  }
}

/** In "accelerate and keep lane as the light is green", the reason is the first action's. */
function isAside(action: Action, link: Link, leader: Action): boolean {
  if (!goes(leader) && !holds(leader)) return false;
  return link === 'while' || (link === 'and' && !holds(action) && (goes(leader) || !goes(action)));
}

/**
 * The steps of an annotation. There is always one, though it may have no action.
 * `carIsAnother` says that in "the car moves off" it is not the ego vehicle that does.
 */
export function readSentence(original: string, carIsAnother = false): ReadStep[] {
  const text = fold(original);
  const clauses = clausesOf(text, carIsAnother);
  const carIsEgo = clauses.some(
    ({ action, start }) => action?.subject === 'unclear' && !/^\s*it\b/.test(text.slice(start, action.start)),
  );
  const reader = new Reader(text, carIsEgo);
  for (const clause of clauses) reader.read(clause);
  return reader.finish();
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
