// A scene as a reader sees it: its sentences with each phrase's role, and the life of each obligation.
import {
  obligationsOf,
  preconditionOf,
  slicerFor,
  stepsOf,
  type Case,
  type Event,
  type Step,
} from './frames.ts';
import type { Mark } from './problems.ts';

export type Role = 'obligation' | 'go' | 'met' | 'unmet';

export interface ShownEvent {
  readonly id: string;
  readonly seconds?: number;
  /** What each of its steps does, in a word. A step that changes nothing has none. */
  readonly actions: readonly string[];
  /** The text in order, each piece with its role if it has one. */
  readonly pieces: readonly (readonly [words: string, role?: Role])[];
}

export interface ObligationHistory {
  /** Null for the precondition. */
  readonly obligation: string | null;
  readonly target: string | null;
  readonly marks: [event: number, what: Parameters<Mark>[0]][];
}

export interface SceneDetail {
  readonly events: readonly ShownEvent[];
  readonly lanes: readonly ObligationHistory[];
}

type Highlight = readonly [start: number, end: number, role: Role];

/** Frames without spans still have quotes, which can be looked for. */
function* highlightsOf(step: Step, text: string): Generator<Highlight> {
  const slice = slicerFor(text);
  function* find(spanRole: string, quote: string | null | undefined, role: Role): Generator<Highlight> {
    const spans = step.source_spans.filter((span) => span.role === spanRole);
    const places =
      spans.length > 0
        ? spans.map((span) => [slice(0, span.start).length, span.quote] as const)
        : quote
          ? [[text.indexOf(quote), quote] as const]
          : [];
    for (const [start, words] of places) if (start >= 0) yield [start, start + words.length, role];
  }
  for (const { quote } of obligationsOf(step)) yield* find('obligation', quote, 'obligation');
  if (step.action === 'GO') yield* find('action', undefined, 'go');
  const precondition = preconditionOf(step);
  if (precondition && precondition.value !== null)
    yield* find('precondition', precondition.quote, precondition.value ? 'met' : 'unmet');
  for (const { condition_id, value, quote } of step.evidence)
    if (value !== null) yield* find(`evidence:${condition_id}`, quote, value ? 'met' : 'unmet');
}

function piecesOf(event: Event): ShownEvent['pieces'] {
  const text = event.text ?? '';
  const highlights = stepsOf(event).flatMap((step) => [...highlightsOf(step, text)]);
  const cuts = [...new Set([0, text.length, ...highlights.flatMap(([start, end]) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, index) => {
    const words = text.slice(cuts[index], end);
    const role = highlights.findLast(([from, to]) => from <= cuts[index] && end <= to)?.[2];
    return role ? [words, role] : [words];
  });
}

function wordFor(step: Step): string[] {
  if (step.action === 'WAIT') return [];
  const obligations = obligationsOf(step);
  return [
    obligations.length > 0 && obligations.every(({ kind }) => kind === 'slow')
      ? 'slow'
      : step.action.toLowerCase(),
  ];
}

export class Timeline {
  readonly #lanes = new Map<string | null, ObligationHistory>();
  readonly #places: Map<Event, number>;

  constructor(private readonly found: Case) {
    this.#places = new Map(found.events.map((event, index) => [event, index]));
  }

  readonly mark: Mark = (what, { event }, obligation) => {
    const id = obligation?.id ?? null;
    const lane = this.#lanes.getOrInsert(id, {
      obligation: id,
      target: obligation?.target ?? null,
      marks: [],
    });
    lane.marks.push([this.#places.get(event) ?? 0, what]);
  };

  get detail(): SceneDetail {
    const events = this.found.events.map((event) => ({
      id: event.event_id,
      seconds: typeof event.timestamp_us === 'number' ? event.timestamp_us / 1e6 : undefined,
      actions: stepsOf(event).flatMap(wordFor),
      pieces: piecesOf(event),
    }));
    return { events, lanes: [...this.#lanes.values()] };
  }
}
