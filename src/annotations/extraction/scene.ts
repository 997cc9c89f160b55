// Ties the readings of a clip's sentences to its obligations, which gives its frames.
import type { Clip } from '../clips.ts';
import type { Case, Event, Obligation, Span, Step } from '../frames.ts';
import { holds, type ReadStep, type Remark } from './reading.ts';
import { stateOf } from './states.ts';
import { likeness, type Thing } from './things.ts';

type Evidence = Step['evidence'][number];

/** An obligation that no sentence has released yet. */
interface Open {
  readonly id: string;
  readonly thing: Thing;
  /** The event that created it. */
  readonly since: number;
  /** What was said against it since the last GO. */
  against: Evidence[];
}

/** A, B, … Z, AA, AB, … */
const letters = (index: number): string =>
  (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

const PEOPLE = ['pedestrian', 'worker', 'rider', 'animal', 'unknown'];

/** "Stop as he crosses" and "go while he crosses" are said of something that is not over. */
const UNDER_WAY = /^\s*(?:crosses|cross|passes|pass)\b/;
const OVER = /\b(?:has|have|now|no\s+longer|green|already)\b/;

/** What a remark shows of a thing. `isKnown` says that an earlier sentence stopped for it. */
function valueOf(
  { predicate, link }: Remark,
  thing: Thing,
  { isStopping, isKnown }: { isStopping: boolean; isKnown: boolean },
): boolean | undefined {
  const state = stateOf(predicate, thing);
  if (link === 'before') return state === 'met' ? false : undefined;
  // The cause of a stop is not evidence, and nor is the reason given for going.
  if (state === 'present')
    return isKnown && !isStopping && link !== 'reason' && link !== 'relative' && thing.traits.role !== 'lead'
      ? false
      : undefined;
  if (state !== 'met') return state && false;
  if (link === 'trigger') return true;
  const isUnderWay = isStopping
    ? !OVER.test(predicate) && (!isKnown || link === 'while' || link === 'reason')
    : ['while', 'reason', 'despite'].includes(link) && UNDER_WAY.test(predicate);
  return isUnderWay ? undefined : true;
}

/** The words of one sentence that a step relies on. */
class Quoter {
  spans: Span[] = [];
  readonly #hasPairs: boolean;

  constructor(private readonly text: string) {
    this.#hasPairs = /[\ud800-\udfff]/.test(text);
  }

  words(start: number, end: number): string {
    return this.text.slice(start, end).trimEnd();
  }

  quote(role: string, start: number, end: number): string {
    const quote = this.words(start, end);
    const count = (text: string) => (this.#hasPairs ? Array.from(text).length : text.length);
    const first = count(this.text.slice(0, start));
    this.spans.push({ start: first, end: first + count(quote), quote, role });
    return quote;
  }
}

class Scene {
  #open: Open[] = [];
  #created = 0;
  #event = 0;
  /** What "it" or "they" would mean now, the latest last. */
  #spokenOf: readonly Thing[] = [];
  readonly #undone = new Set<string | undefined>();

  read(text: string, reading: readonly ReadStep[]): Step[] {
    const quoter = new Quoter(text);
    // A step that changes nothing for the checker is left out, unless there is no other.
    const telling = reading.filter(
      ({ action, targets, remarks, checks }) =>
        holds(action) || action?.manoeuvre === 'go' || targets.length + remarks.length + checks.length > 0,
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
    const values = new Map<string, Evidence>();
    const hear = (remark: Remark) => {
      for (const [condition_id, value] of this.#evidenceIn(remark, holds(action)))
        values.set(condition_id, {
          condition_id,
          value,
          quote: quoter.quote(`evidence:${condition_id}`, remark.start, remark.end),
        });
    };
    const obligations = this.#create(step, quoter);
    if (targets.length > 0) this.#spokenOf = targets;
    remarks.forEach(hear);
    if (values.size > 0) this.#open = this.#open.filter(({ id }) => values.get(id)?.value !== true);
    for (const open of this.#open) {
      const evidence = values.get(open.id);
      if (action?.manoeuvre === 'go') open.against = [];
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
    const manoeuvre = action?.manoeuvre;
    return {
      action:
        manoeuvre === 'go'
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
        this.#open.push((open = { id: letters(this.#created++), thing, since: this.#event, against: [] }));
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

  #subjectsOf({ subjects }: Remark): readonly Thing[] {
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
  *#evidenceIn(remark: Remark, isStopping: boolean): Generator<[condition: string, value: boolean]> {
    for (const subject of this.#subjectsOf(remark)) {
      const isNew = subject.indefinite && typeof remark.subjects !== 'string';
      const fits = isNew ? this.#open.filter(({ thing }) => thing === subject) : this.#best(subject);
      const meant = fits.length === 1 || subject.plural ? fits : [];
      for (const { id, thing, since, against } of meant) {
        const value = valueOf(remark, thing, { isStopping, isKnown: since < this.#event });
        if (value === false || (value && !subject.partial)) yield [id, value];
        // News that cannot be read may be a release, so what was said before it is no longer sure.
        else if (!isStopping && !stateOf(remark.predicate, thing))
          for (const evidence of against) evidence.value = null;
      }
      const value =
        meant.length > 0 || subject.family === 'scenery'
          ? undefined
          : valueOf(remark, subject, { isStopping, isKnown: false });
      if (value !== undefined) yield [subject.kind.split('/').at(-1) ?? '', value];
    }
  }
}

export function framesOf({ id, sentences }: Clip, readings: readonly (readonly ReadStep[])[]): Case {
  const scene = new Scene();
  const events = sentences.map(({ text, time, qualityPass }, index): Event => {
    const [first, ...then] = scene.read(text, readings[index]);
    return {
      event_id: `e${index}`,
      timestamp_us: time,
      text,
      quality_pass: qualityPass,
      ...first,
      then: then.length > 0 ? then : undefined,
    };
  });
  return { case_id: id, events };
}
