// A model's or a query file's text, and the pieces of it that hold UPPAAL's language.
import { badInput, type StepsweepError } from '../../base/errors.ts';
import { countBelow } from '../../base/search.ts';
import { walk } from '../../base/tree.ts';
import type { Rules } from './ast.ts';
import { parse } from './grammar.peggy';

/** A chain of operators counts as nested, one level for each. */
const MAX_NESTING = 300;

export class Source {
  readonly text: string;
  readonly #lineEnds: number[];

  constructor(
    readonly name: string,
    text: string,
  ) {
    this.text = text.replace(/\r\n?/g, '\n');
    this.#lineEnds = Array.from(this.text.matchAll(/\n/g), ({ index }) => index);
  }

  lineAt(offset: number): number {
    return countBelow(this.#lineEnds, offset) + 1;
  }

  error(offset: number, cause: string): StepsweepError {
    return badInput(`${this.name}:${this.lineAt(offset)}: ${cause}`);
  }
}

export class Fragment {
  /** `locate` maps an offset in the fragment to one in its source. */
  constructor(
    readonly source: Source,
    readonly text = source.text,
    readonly locate = (offset: number) => offset,
  ) {}

  slice(start: number, end: number): Fragment {
    return new Fragment(this.source, this.text.slice(start, end), (offset) => this.locate(start + offset));
  }

  parse<Rule extends keyof Rules>(startRule: Rule): Rules[Rule] {
    try {
      const parsed = parse(this.text, { startRule, locate: this.locate }) as Rules[Rule];
      const children: object = Array.isArray(parsed) || !parsed || 'type' in parsed ? { parsed } : parsed;
      walk({ type: startRule, ...children }, (_, ancestors) => {
        if (ancestors.length > MAX_NESTING) throw new RangeError();
      });
      return parsed;
    } catch (error) {
      if (error instanceof RangeError)
        throw this.source.error(this.locate(0), `code nested more than ${MAX_NESTING} deep`);
      const { location, message } = error as Error & { location: { start: { offset: number } } };
      throw this.source.error(
        this.locate(location.start.offset),
        message.replace(/^E/, 'e').replace(/\.$/, ''),
      );
    }
  }
}
