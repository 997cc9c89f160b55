// One annotation by itself: its steps in order, and what it says at each. No scene is needed for this.
import { fold, pattern } from '../vocabulary/patterns.ts';
import { goes, holdsBack, type Action } from './actions.ts';
import { checkIn, type Check } from './checks.ts';
import { clausesOf, hasVerb, type Clause, type Link } from './clauses.ts';
import { impliedBy, isPlainCar, metByEgo } from './ego.ts';
import { mentionAt, type Mention } from './mentions.ts';
import { statementsIn, type Statement } from './statements.ts';
import { canClear, targetsIn } from './targets.ts';

export interface Remark extends Statement {
  /** How it is tied to its step. */
  readonly link: Link;
}

export interface ReadStep {
  readonly action?: Action;
  /** Where the words of the instruction begin and end. */
  readonly start: number;
  end: number;
  /** What it stops, yields or slows for. */
  readonly targets: Mention[];
  /** The words after "until". */
  condition?: readonly [start: number, end: number];
  /** What is said of other things at this step, which may be evidence. */
  readonly remarks: Remark[];
  /** What is said of required checks, which are preconditions. */
  readonly checks: Check[];
  /** "Then" leads on to words that are neither a known action nor a statement, and so may be a GO. */
  hasUnknownSequel?: boolean;
}

/** "Proceed on green" and "accelerate through the red light" say what the signal shows. */
const SIGNAL_SHOWN = pattern(
  '(?:^|\\b(?:on|through|with|at|for|against)) (?:the |a )?((?:still |now )?(?:green|red))(?: (?:traffic |turn )?(?:light|signal|arrow)\\b|\\s*$)',
);

/** A remark on a signal that is named only by its colour. */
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
    holdsBack(action) || manoeuvre === 'adapt'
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
  const found = named.filter((mention) =>
    mention.family === 'path'
      ? isAboutPath.test(words.slice(clause.start))
      : (canClear(mention, words, clause.link === 'until' ? manoeuvre : 'slow') &&
          (mention.traits.role !== 'adjacent' || clause.link !== 'sentence')) ||
        (mention.traits.role === 'parked' && manoeuvre !== 'slow'),
  );
  const blocker = /\b(?:blocked|obstructed|occupied)\s+by\b/.exec(words.slice(clause.start));
  const by = blocker && mentionAt(text, clause.start + blocker.index + blocker[0].length, clause.end);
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
      subjects.some((mention) => mention.family !== 'unknown' && !isPlainCar(mention)),
  );
  return (
    !isAboutAnother &&
    !/^\s*(?:\w+ly\s+)?(?:look|watch|observ|monitor|signal|indicat)/.test(text.slice(start, end))
  );
}

/** Makes a step of each clause that has an action, and gives every other clause to the step that it is about. */
class StepBuilder {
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
    if (action) this.#addAction(action, clause);
    else this.#addStatement(clause, this.#link === link ? clause : { ...clause, link: this.#link });
  }

  finish(): ReadStep[] {
    const { remarks, checks } = this.#said;
    const last = this.#steps.at(-1);
    last?.remarks.push(...remarks);
    last?.checks.push(...checks);
    return last ? this.#steps : [{ start: 0, end: 0, targets: [], remarks, checks }];
  }

  #addAction(action: Action, clause: Clause): void {
    const { text } = this;
    const step = stepOf(text, action, clause);
    this.#steps.push(step);
    const previous = this.#current?.action;
    // The step that this clause's reasons belong to.
    const main =
      this.#current && previous && isSubordinate(action, clause.link, previous) ? this.#current : step;
    // "Slow down and keep a gap to the cyclist".
    if (
      main !== step &&
      clause.link === 'and' &&
      holdsBack(previous) &&
      text.slice(previous?.end, clause.opens).trim() === ''
    ) {
      main.targets.push(...targetsIn(text, action.end, clause.end, 'slow'));
      main.end = clause.end;
    }
    const { remarks, checks, causes } = this.#said;
    if (holdsBack(action))
      for (const [cause, statements] of causes) addTargets(main, text, cause, statements);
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
    if (before && holdsBack(before.action)) addTargets(before, this.text, clause, met);
    else this.#said.causes.push([clause, met]);
  }

  /** `governed` is the clause under the link that governs it. */
  #addStatement(clause: Clause, governed: Clause): void {
    const { text } = this;
    const { link } = governed;
    const [current, owner] = [this.#current, this.#current ?? this.#said];
    const isFact = link !== 'until' && link !== 'if';
    const check = checkIn(text, governed, this.#spokeOfCheck);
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
        holdsBack(step?.action),
      );
      if (stop) addTargets(stop, text, governed, statements);
      else if (!current) this.#said.causes.push([governed, statements]);
    }
    if (!isFact || link === 'without' || (link === 'before' && !goes(current?.action))) return;
    for (const { subjects, predicate, start, end, isOvertaken } of statements)
      owner.remarks.push({ subjects, predicate, start, end, isOvertaken, link });
  }
}

/** In "accelerate and keep lane as the light is green", the reason is the first action's. */
function isSubordinate(action: Action, link: Link, previous: Action): boolean {
  if (!goes(previous) && !holdsBack(previous)) return false;
  return link === 'while' || (link === 'and' && !holdsBack(action) && (goes(previous) || !goes(action)));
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
  const builder = new StepBuilder(text, carIsEgo);
  for (const clause of clauses) builder.read(clause);
  return builder.finish();
}
