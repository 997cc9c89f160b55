// V8 reads a frozen array several times slower than a plain one, and an oracle reads its history over and over.
// So it gets unfrozen copies, which no model ever sees, and which are checked afterwards.
import type { History } from '../domain/space.ts';
import { same } from '../subject/equality.ts';

// Taken before it is replaced. A subject's own freezing makes every snapshot slower to put back.
const { freeze } = Object;

function thaw(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, thaw);
  return freeze(Object.fromEntries(Object.entries(value).map(([key, field]) => [key, thaw(field)])));
}

export class HistoryCopy {
  readonly #copies = new Map<unknown, unknown>();
  /** The events of the latest history, their copies, and the array that the oracle was given. */
  readonly #events: unknown[] = [];
  readonly #copied: unknown[] = [];
  readonly #given: unknown[] = [];

  /** The array is reused. */
  of(history: History): History {
    const given = this.#given;
    if (given.length !== history.length) given.length = history.length;
    for (let index = 0; index < history.length; index++) {
      const event = history[index];
      if (event !== this.#events[index]) this.#copied[index] = this.#copyOf((this.#events[index] = event));
      given[index] = this.#copied[index];
    }
    return given;
  }

  isIntact({ length }: History): boolean {
    for (let index = 0; index < length; index++) if (this.#given[index] !== this.#copied[index]) return false;
    return this.#given.length === length;
  }

  /** Forgets the copies. Gives an event whose copy was changed, if there is one. */
  release(): unknown {
    const damaged = [...this.#copies].find(([event, copy]) => !same(event, copy));
    this.#copies.clear();
    this.#events.length = 0;
    return damaged?.[0];
  }

  #copyOf(event: unknown): unknown {
    return typeof event === 'object' ? this.#copies.getOrInsertComputed(event, thaw) : event;
  }
}
