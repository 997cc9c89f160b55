// What names mean while UPPAAL code is translated to JavaScript.
import type { Span } from './ast.ts';
import type { Source } from './source.ts';

/** `code` names the type's value in the translation, where its bounds are known. */
export type Type =
  | { readonly kind: 'int' | 'bool'; readonly code: string }
  | { readonly kind: 'void'; readonly code: string }
  | { readonly kind: 'array'; readonly code: string; readonly item: Type }
  | { readonly kind: 'struct'; readonly code: string; readonly fields: ReadonlyMap<string, Type> };

const integers = (low: number, high: number): Type => ({ kind: 'int', code: `integers(${low}, ${high})` });

export const INT: Type = { kind: 'int', code: 'INT' };
export const WIDE_INT: Type = { kind: 'int', code: 'WIDE_INT' };
export const BOOL: Type = { kind: 'bool', code: 'BOOL' };
export const VOID: Type = { kind: 'void', code: '' };
const PRELUDE =
  `const INT = integers(-32768, 32767), WIDE_INT = integers(-(2 ** 31), 2 ** 31 - 1), ` +
  `BOOL = { kind: 'bool', low: 0, high: 1 }, g = {};`;

const PREDECLARED = new Map<string, Meaning>([
  ...Object.entries({
    bool: BOOL,
    void: VOID,
    int8_t: integers(-128, 127),
    uint8_t: integers(0, 255),
    int16_t: INT,
    uint16_t: integers(0, 65_535),
    int32_t: WIDE_INT,
  }).map(([name, type]) => [name, { means: 'type', type }] as const),
  ...Object.entries({
    INT8_MIN: -128,
    INT8_MAX: 127,
    UINT8_MAX: 255,
    INT16_MIN: -32_768,
    INT16_MAX: 32_767,
    UINT16_MAX: 65_535,
    INT32_MIN: -(2 ** 31),
    INT32_MAX: 2 ** 31 - 1,
  }).map(
    ([name, value]) =>
      [
        name,
        { means: 'variable', type: WIDE_INT, code: `(${value})`, storage: 'static', constant: true },
      ] as const,
  ),
]);

export const isScalar = ({ kind }: Type) => kind === 'int' || kind === 'bool';

/** `static` values are known before the model runs. */
export type Storage = 'static' | 'global' | 'local' | 'reference';

/** What some code does, besides giving a value. */
export type Use = `${'reads' | 'writes'} ${Storage}`;

export interface Variable {
  readonly means: 'variable';
  readonly type: Type;
  readonly code: string;
  /** The object and the key that hold it, which are what is passed for a reference. */
  readonly address?: readonly [holder: string, key: string];
  readonly storage: Storage;
  readonly constant: boolean;
}

export interface Callable {
  readonly means: 'function';
  readonly type: Type;
  readonly code: string;
  readonly parameters: readonly Variable[];
  readonly uses: ReadonlySet<Use>;
}

export type Meaning =
  Variable | Callable | { readonly means: 'type'; readonly type: Type; readonly constant?: boolean };

interface Placed {
  readonly range: Span;
}

/** A property name that no object inherits. */
export const keyFor = (name: string) => (name in Object.prototype ? `${name}$` : name);

/** The top level of the translation. */
export class Output {
  readonly statements = [PRELUDE];
  /** Each key of the state `g`, with the code of its type. Constant arrays are there too, to be replaced by inputs. */
  readonly state = new Map<string, { type: Type; constant: boolean; at: string }>();
  uses = new Set<Use>();
  #names = 0;

  newName(name: string): string {
    return `${name}$${this.#names++}`;
  }

  define(name: string, code: string): string {
    const defined = this.newName(name);
    this.statements.push(`const ${defined} = ${code};`);
    return defined;
  }

  /** Translates something, and says what it uses. */
  watch<T>(translate: () => T): [T, Set<Use>] {
    const [outer, inner] = [this.uses, new Set<Use>()];
    this.uses = inner;
    const result = translate();
    this.uses = outer;
    return [result, inner];
  }
}

export class Scope {
  readonly names = new Map<string, Meaning>();

  constructor(
    readonly source: Source,
    readonly output: Output,
    readonly parent?: Scope,
    /** Within a function: its result, and the names that it passes by reference. */
    readonly within:
      { readonly result: Type; readonly referred: ReadonlySet<string> } | undefined = parent?.within,
  ) {}

  child(within = this.within): Scope {
    return new Scope(this.source, this.output, this, within);
  }

  error({ range }: Placed, cause: string): Error {
    return this.source.error(range[0], cause);
  }

  /** The argument that makes a range error name its line. */
  at({ range }: Placed): string {
    return `'line ${this.source.lineAt(range[0])}'`;
  }

  find(name: string): Meaning | undefined {
    return this.names.get(name) ?? (this.parent ? this.parent.find(name) : PREDECLARED.get(name));
  }

  get<Means extends Meaning['means']>(node: Placed & { readonly name: string }, means: Means) {
    const meaning = this.find(node.name);
    if (meaning?.means === means) return meaning as Extract<Meaning, { means: Means }>;
    throw this.error(
      node,
      meaning ? `${node.name} is not a ${means}` : `${node.name} is not declared before this use`,
    );
  }

  declare<T extends Meaning>(node: Placed & { readonly name: string }, meaning: T): T {
    if (this.names.has(node.name)) throw this.error(node, `${node.name} is declared twice`);
    this.names.set(node.name, meaning);
    return meaning;
  }
}
