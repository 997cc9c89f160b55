// Ties the readings of a clip's sentences to its obligations, which gives its frames.
import type { Clip } from '../clips.ts';
import type { Case, Event, Obligation, Span, Step } from '../frames.ts';
import { goes, holds, stopsOrYields } from './actions.ts';
import { isPlainCar } from './ego.ts';
import { valueOf, type Circumstances } from './evidence.ts';
import { likeness } from './likeness.ts';
import { Quoter } from './quoter.ts';
import type { ReadStep, Remark } from './reading.ts';
import { stateOf } from './states.ts';
import type { Thing } from './things.ts';

type Evidence = Step['evidence'][number];

/** An obligation that no sentence has released yet. */
interface Open {
  readonly id: string;
  readonly thing: Thing;
  /** The event that created it. */
  readonly since: number;
  /** Whether the car has only slowed for it, so that it may pass it. */
  isPassable: boolean;
  /** What was said against it since the last GO. */
  against: Evidence[];
}

/** A, B, … Z, AA, AB, … */
const letters = (index: number): string =>
  (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

const PEOPLE = ['pedestrian', 'worker', 'rider', 'animal', 'unknown'];
/** Such a GO is often made with the light still red: up to the line, or right on red. */
const SLIGHT =
  /\b(?:creep|crept|crawl|inch|edg|roll|slow|slight|little|bit\b|up\s+to|closer|toward|right\b)/i;

/** Where "the car" is the ego vehicle it is no news of a target, and "the other car" is just the one that is not. */
const besideEgo = (things: readonly Thing[], link: Remark['link']) =>
  things
    .filter((thing) => !isPlainCar(thing) || link === 'reason' || link === 'trigger')
    .map((thing) => {
      const { order, ...traits } = thing.traits;
      return order && /^other\s+(?:car|vehicle)$/.test(thing.words) ? { ...thing, traits } : thing;
    });

class Scene {
  #open: Open[] = [];
  #created = 0;
  #event = 0;
  /** Whether the last word was to stop or yield. */
  #isHeld = false;
  /** Whether the scene has called the ego vehicle "the car" as it stopped for something. */
  #carIsEgo = false;
  /** What "it" or "they" would mean now, the latest last. */
  #spokenOf: readonly Thing[] = [];
  readonly #undone = new Set<string | undefined>();

  read(text: string, reading: readonly ReadStep[]): Step[] {
    const quoter = new Quoter(text);
    // A step that changes nothing for the checker is left out, unless there is no other.
    const telling = reading.filter(
      ({ action, targets, remarks, checks }) =>
        holds(action) || goes(action) || targets.length + remarks.length + checks.length > 0,
    );
    const steps = (telling.length > 0 ? telling : reading.slice(0, 1)).map((step) =>
      this.#step(step, quoter),
    );
    this.#event++;
    return steps;
  }

  #step(step: ReadStep, quoter: Quoter): Step {
    const { action, targets, remarks, checks } = step;
    const source_spans: Span[] = (quoter.spans = []);
    if (action) quoter.quote('action', action.start, action.end);
    const manoeuvre = action?.manoeuvre;
    const isGo = manoeuvre === 'go' || (goes(action) && this.#isHeld);
    const circumstances = {
      isStopping: holds(action),
      isLeaving: isGo && !SLIGHT.test(quoter.words(step.start, step.end)),
    };
    this.#carIsEgo ||= action?.subject === 'unclear' && targets.length > 0;
    this.#isHeld = stopsOrYields(action) || (this.#isHeld && !isGo);
    const values = new Map<string, Evidence>();
    const hear = (remark: Remark) => {
      for (const [condition_id, value] of this.#evidenceIn(remark, circumstances))
        values.set(condition_id, {
          condition_id,
          value,
          quote: quoter.quote(`evidence:${condition_id}`, remark.start, remark.end),
        });
    };
    // What was said before a stop is about the obligations that there were then, unless it names the stop's target.
    const isEarlier = ({ start, subjects }: Remark) =>
      start < step.start &&
      (typeof subjects === 'string' || !subjects.some((thing) => targets.includes(thing)));
    const release = () => (this.#open = this.#open.filter(({ id }) => values.get(id)?.value !== true));
    remarks.filter(isEarlier).forEach(hear);
    release();
    const obligations = this.#create(step, quoter);
    if (targets.length > 0) this.#spokenOf = targets;
    remarks.filter((remark) => !isEarlier(remark)).forEach(hear);
    release();
    for (const open of this.#open) {
      const evidence = values.get(open.id);
      if (isGo) open.against = [];
      else if (evidence) open.against.push(evidence);
    }

    let precondition: Step['precondition'];
    for (const { done, topic, start, end } of checks) {
      if (!done) this.#undone.add(topic);
      else if (topic === undefined) this.#undone.clear();
      else for (const key of [topic, undefined]) this.#undone.delete(key);
      if (!done || this.#undone.size === 0)
        precondition = { value: done, quote: quoter.quote('precondition', start, end) };
    }
    return {
      action: isGo
        ? 'GO'
        : manoeuvre === 'stop'
          ? 'STOP'
          : holds(action) || targets.length > 0
            ? 'YIELD'
            : 'WAIT',
      obligation: obligations.length > 1 ? obligations : obligations.at(0),
      evidence: [...values.values()],
      precondition,
      source_spans,
    };
  }

  #create({ action, targets, start, end, condition }: ReadStep, quoter: Quoter): Obligation[] {
    if (targets.length === 0) return [];
    const quote = quoter.quote('obligation', start, end);
    const kind = action?.manoeuvre === 'stop' || action?.manoeuvre === 'yield' ? action.manoeuvre : 'slow';
    const obligations = new Map<string, Obligation>();
    for (const thing of targets) {
      let open = this.#best(thing).at(-1);
      if (!open)
        this.#open.push(
          (open = { id: letters(this.#created++), thing, since: this.#event, isPassable: true, against: [] }),
        );
      open.isPassable &&= kind === 'slow' || thing.family === 'obstacle';
      const { id } = open;
      const target = quoter.words(thing.start, thing.end);
      if (!obligations.has(id))
        obligations.set(id, {
          id,
          condition_id: id,
          target,
          condition: condition && quoter.words(...condition),
          quote,
          kind,
        });
    }
    return [...obligations.values()];
  }

  /** The open obligations that a mention fits best. */
  #best(mention: Thing): Open[] {
    const scores = this.#open.map(({ thing }) => (thing === mention ? Infinity : likeness(thing, mention)));
    const most = Math.max(1, ...scores);
    return this.#open.filter((_, index) => scores[index] === most);
  }

  #subjectsOf({ subjects: said, link }: Remark): readonly Thing[] {
    const subjects = this.#carIsEgo && typeof said !== 'string' ? besideEgo(said, link) : said;
    if (typeof subjects !== 'string') {
      const things = subjects.filter(({ family }) => family !== 'scenery' && family !== 'path');
      if (things.length > 0) this.#spokenOf = things;
      return subjects;
    }
    if (subjects === 'they') return this.#spokenOf;
    const fitting = this.#spokenOf.filter(({ family }) =>
      subjects === 'person' ? PEOPLE.includes(family) : family !== 'pedestrian' && family !== 'worker',
    );
    // In "a worker pulls at the branch, but it is still there", it is what the car waits for.
    const awaited = fitting.length === 0 && this.#open.length === 1 ? [this.#open[0].thing] : [];
    return fitting.length === 1 ? fitting : subjects === 'it' ? awaited : [];
  }

  /** Evidence of something that is not awaited goes to a condition named after it, which releases nothing. */
  *#evidenceIn(
    remark: Remark,
    step: Pick<Circumstances, 'isStopping' | 'isLeaving'>,
  ): Generator<[condition: string, value: boolean]> {
    const { isStopping, isLeaving } = step;
    const isNamed = typeof remark.subjects !== 'string';
    for (const subject of this.#subjectsOf(remark)) {
      // "A green light" is the one that was red.
      const isGreen = subject.family === 'signal' && subject.traits.colour === 'green';
      const isNew = isNamed && subject.indefinite && !isGreen;
      const fits = isNew ? this.#open.filter(({ thing }) => thing === subject) : this.#best(subject);
      const meant = fits.length === 1 || subject.plural ? fits : [];
      for (const { id, thing, since, isPassable, against } of meant) {
        if (remark.isOvertaken && !isPassable) continue;
        const value = valueOf(remark, thing, {
          isStopping,
          isLeaving,
          isKnown: since < this.#event,
          isCause: isNamed && thing === subject,
        });
        if (value === false || (value && !subject.partial)) yield [id, value];
        // News that cannot be read may be a release, so what was said before it is no longer sure.
        else if (!isStopping && !stateOf(remark.predicate, thing))
          for (const evidence of against) evidence.value = null;
      }
      const value =
        meant.length > 0 || remark.isOvertaken || subject.family === 'scenery'
          ? undefined
          : valueOf(remark, subject, { isStopping, isLeaving, isKnown: false, isCause: false });
      if (value !== undefined) yield [subject.kind.split('/').findLast(Boolean) ?? '', value];
    }
  }
}

export function framesOf({ id, clipId, sentences }: Clip, readings: readonly (readonly ReadStep[])[]): Case {
  const scene = new Scene();
  const events = sentences.map(({ text, time, qualityPass, rollout }, index): Event => {
    const [first, ...then] = scene.read(text, readings[index]);
    return {
      event_id: `e${index}`,
      timestamp_us: time,
      rollout,
      text,
      quality_pass: qualityPass,
      ...first,
      then: then.length > 0 ? then : undefined,
    };
  });
  return { case_id: id, clip_id: clipId, events };
}
