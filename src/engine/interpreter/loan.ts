// V8 reads a frozen array several times slower than a plain one, and an oracle reads its history over
// and over. So it is lent events of its own, which no model ever sees, and which are checked afterwards.
import { same } from '../subject/equality.ts';

function thaw(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, thaw);
  const record: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) record[key] = thaw(field);
  return Object.freeze(record);
}

export class Loan {
  readonly #copies = new Map<unknown, unknown>();

  readonly lend = (event: unknown): unknown => {
    let copy = this.#copies.get(event);
    if (copy === undefined) this.#copies.set(event, (copy = thaw(event)));
    return copy;
  };

  /** Ends the loan. Gives an event whose copy was changed, if there is one. */
  takeBack(): unknown {
    const damaged = [...this.#copies].find(([event, copy]) => !same(event, copy));
    this.#copies.clear();
    return damaged?.[0];
  }
}
