// Writes the steps of a scene's sentences as the steps of its frames.
import type { Obligation, Step } from '../../frames.ts';
import { goes, holdsBack, stopsOrYields } from '../sentence/actions.ts';
import type { Mention } from '../sentence/mentions.ts';
import { stateOf } from '../sentence/states.ts';
import type { ReadStep, Remark } from '../sentence/steps.ts';
import { Discourse } from './discourse.ts';
import { evidenceValue, type Circumstances } from './evidence.ts';
import { OpenObligations, type Evidence, type OpenObligation } from './obligations.ts';
import { Quoter } from './quoter.ts';

/** Such a GO is often made with the light still red: up to the line, or right on red. */
const SLIGHT =
  /\b(?:creep|crept|crawl|inch|edg|roll|slow|slight|little|bit\b|up\s+to|closer|toward|right\b)/i;

const mattersToChecker = ({ action, targets, remarks, checks }: ReadStep) =>
  holdsBack(action) || goes(action) || targets.length + remarks.length + checks.length > 0;

/** What was said before a stop is about the obligations that there were then, unless it names the stop's target. */
const precedes = ({ start, subjects }: Remark, step: ReadStep) =>
  start < step.start &&
  (typeof subjects === 'string' || !subjects.some((subject) => step.targets.includes(subject)));

function actionOf({ action, targets }: ReadStep, isGo: boolean): Step['action'] {
  if (isGo) return 'GO';
  if (action?.manoeuvre === 'stop') return 'STOP';
  return holdsBack(action) || targets.length > 0 ? 'YIELD' : 'WAIT';
}

type Movement = Pick<Circumstances, 'isStopping' | 'isLeaving'>;

export class FrameWriter {
  readonly #open = new OpenObligations();
  readonly #discourse = new Discourse();
  /** The topics of the checks that were said to be undone. Undefined is one with no topic. */
  readonly #undone = new Set<string | undefined>();
  #event = 0;
  /** Whether the car has stopped or yielded, and not gone since. */
  #isHeld = false;

  /** The steps of the scene's next sentence, of which there is at least one. */
  stepsOf(text: string, reading: readonly ReadStep[]): Step[] {
    const mattering = reading.filter(mattersToChecker);
    const steps = (mattering.length > 0 ? mattering : reading.slice(0, 1)).map((step) =>
      this.#stepOf(step, new Quoter(text)),
    );
    this.#event++;
    return steps;
  }

  #stepOf(step: ReadStep, quoter: Quoter): Step {
    const { action, targets, remarks } = step;
    if (action) quoter.quote('action', action.start, action.end);
    const isGo = action?.manoeuvre === 'go' || (goes(action) && this.#isHeld);
    const movement = {
      isStopping: holdsBack(action),
      isLeaving: isGo && !SLIGHT.test(quoter.words(step.start, step.end)),
    };
    this.#discourse.carIsEgo ||= action?.subject === 'unclear' && targets.length > 0;
    this.#isHeld = stopsOrYields(action) || (this.#isHeld && !isGo);

    const evidence = new Map<string, Evidence>();
    const takeEvidence = (isEarlier: boolean) => {
      for (const remark of remarks) {
        if (precedes(remark, step) !== isEarlier) continue;
        for (const [condition_id, value] of this.#evidenceIn(remark, movement)) {
          const quote = quoter.quote(`evidence:${condition_id}`, remark.start, remark.end);
          evidence.set(condition_id, { condition_id, value, quote });
        }
      }
      this.#open.release(evidence);
    };
    takeEvidence(true);
    const obligations = this.#obligationsOf(step, quoter);
    takeEvidence(false);
    for (const open of this.#open.all) {
      const against = evidence.get(open.id);
      if (isGo) open.against = [];
      else if (against) open.against.push(against);
    }

    return {
      action: actionOf(step, isGo),
      obligation: obligations.length > 1 ? obligations : obligations.at(0),
      evidence: [...evidence.values()],
      precondition: this.#preconditionOf(step, quoter),
      source_spans: quoter.spans,
    };
  }

  #obligationsOf({ action, targets, start, end, condition }: ReadStep, quoter: Quoter): Obligation[] {
    if (targets.length === 0) return [];
    this.#discourse.antecedents = targets;
    const quote = quoter.quote('obligation', start, end);
    const kind = action?.manoeuvre === 'stop' || action?.manoeuvre === 'yield' ? action.manoeuvre : 'slow';
    const obligations = new Map<string, Obligation>();
    for (const target of targets) {
      const open = this.#open.on(target, this.#event);
      open.isPassable &&= kind === 'slow' || target.family === 'obstacle';
      obligations.getOrInsert(open.id, {
        id: open.id,
        condition_id: open.id,
        target: quoter.words(target.start, target.end),
        condition: condition && quoter.words(...condition),
        quote,
        kind,
      });
    }
    return [...obligations.values()];
  }

  /** It is true only once no check is left undone. */
  #preconditionOf({ checks }: ReadStep, quoter: Quoter): Step['precondition'] {
    let precondition: Step['precondition'];
    for (const { done, topic, start, end } of checks) {
      if (!done) this.#undone.add(topic);
      else if (topic === undefined) this.#undone.clear();
      else for (const key of [topic, undefined]) this.#undone.delete(key);
      if (!done || this.#undone.size === 0)
        precondition = { value: done, quote: quoter.quote('precondition', start, end) };
    }
    return precondition;
  }

  /** The obligations that a remark's subject stands for. One thing that fits two stands for neither. */
  #meantBy(subject: Mention, isNamed: boolean): OpenObligation[] {
    // "A pedestrian" is someone else, but "a green light" is the one that was red.
    const isGreen = subject.family === 'signal' && subject.traits.colour === 'green';
    const isNew = isNamed && subject.indefinite && !isGreen;
    const fits = isNew
      ? this.#open.all.filter(({ target }) => target === subject)
      : this.#open.matching(subject);
    return fits.length === 1 || subject.plural ? fits : [];
  }

  *#evidenceIn(
    remark: Remark,
    { isStopping, isLeaving }: Movement,
  ): Generator<[condition: string, value: boolean]> {
    const isNamed = typeof remark.subjects !== 'string';
    for (const subject of this.#discourse.subjectsOf(remark, this.#open.all)) {
      const meant = this.#meantBy(subject, isNamed);
      for (const { id, target, since, isPassable, against } of meant) {
        if (remark.isOvertaken && !isPassable) continue;
        const value = evidenceValue(remark, target, {
          isStopping,
          isLeaving,
          isKnown: since < this.#event,
          isCause: isNamed && target === subject,
        });
        if (value === false || (value && !subject.partial)) yield [id, value];
        // News that cannot be read may be a release, so what was said before it is no longer sure.
        else if (!isStopping && !stateOf(remark.predicate, target))
          for (const evidence of against) evidence.value = null;
      }
      if (meant.length > 0 || remark.isOvertaken || subject.family === 'scenery') continue;
      // Evidence of something that is not awaited goes to a condition named after it, which releases nothing.
      const value = evidenceValue(remark, subject, { isStopping, isLeaving, isKnown: false, isCause: false });
      if (value !== undefined) yield [subject.kind.split('/').findLast(Boolean) ?? '', value];
    }
  }
}
