import type { Span } from '../../frames.ts';

/** The words of one sentence that a step relies on. */
export class Quoter {
  readonly spans: Span[] = [];
  readonly #hasPairs: boolean;

  constructor(private readonly text: string) {
    this.#hasPairs = /[\ud800-\udfff]/.test(text);
  }

  words(start: number, end: number): string {
    return this.text.slice(start, end).trimEnd();
  }

  /** The same, and adds their span, which counts code points. */
  quote(role: string, start: number, end: number): string {
    const quote = this.words(start, end);
    const count = (text: string) => (this.#hasPairs ? Array.from(text).length : text.length);
    const first = count(this.text.slice(0, start));
    this.spans.push({ start: first, end: first + count(quote), quote, role });
    return quote;
  }
}
