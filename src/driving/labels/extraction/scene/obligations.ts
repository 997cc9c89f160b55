// The obligations of a scene that no sentence has released yet.
import type { Step } from '../../frames.ts';
import type { Mention } from '../sentence/mentions.ts';
import { coreferenceScore } from './coreference.ts';

export type Evidence = Step['evidence'][number];

export interface OpenObligation {
  /** Its condition has the same id. */
  readonly id: string;
  /** As it was first mentioned. */
  readonly target: Mention;
  /** The event that created it. */
  readonly since: number;
  /** Whether the car has only slowed for it, so that it may pass it. */
  isPassable: boolean;
  /** The false evidence on it since the last GO, which later words may withdraw. */
  against: Evidence[];
}

/** A, B, … Z, AA, AB, … */
const letters = (index: number): string =>
  (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));

export class OpenObligations {
  all: OpenObligation[] = [];
  #created = 0;

  /** Those that a mention fits best. */
  matching(mention: Mention): OpenObligation[] {
    const scores = this.all.map(({ target }) =>
      target === mention ? Infinity : coreferenceScore(target, mention),
    );
    const most = Math.max(1, ...scores);
    return this.all.filter((_, index) => scores[index] === most);
  }

  /** The obligation on a target, which is new unless one is open. */
  on(target: Mention, event: number): OpenObligation {
    const known = this.matching(target).at(-1);
    if (known) return known;
    const created = { id: letters(this.#created++), target, since: event, isPassable: true, against: [] };
    this.all.push(created);
    return created;
  }

  /** `evidence` is by condition. */
  release(evidence: ReadonlyMap<string, Evidence>): void {
    if (evidence.size > 0) this.all = this.all.filter(({ id }) => evidence.get(id)?.value !== true);
  }
}
