// Past-time formulas: values over the sequence so far. Each is defined by a search of the history, and computed by a
// monitor that remembers one value for each temporal operator (Havelund and Roşu, "Synthesizing Monitors for Safety
// Properties"). A subject's run pins and compiles this file, so it imports nothing and keeps to the compiler's subset.

/** What a formula can read after an event. An oracle's formula has only the event and the parameters. */
export interface Now<Event = unknown, Output = unknown, Observation = unknown, Parameters = unknown> {
  readonly event: Event;
  readonly output: Output;
  readonly observation: Observation;
  readonly parameters: Parameters;
}

/** An ordinary function of the present, or a formula. */
export type Term<T, N> = (this: never, now: N) => T;

/**
 * A value of type T over a sequence of presents N. It cannot be called. It is typed as a function because
 * TypeScript then works out a subject's other types first, so that they flow into its rules.
 */
export type Formula<T, N> = { (this: never, now: N): T; readonly monitor: () => Monitor };

/** A formula after each event. `advance` gives the value of each of `parts`, of which the last is the whole. */
export interface Monitor {
  readonly parts: readonly Part[];
  readonly readsIndex: boolean;
  readonly initial: () => unknown[];
  readonly advance: (memory: unknown[], now: unknown, index: number) => unknown[];
}

/** From the values of a part's operands, and its own memory, to its value now. */
type Rule = (values: never, memory: never, now: never, index: number) => unknown;

interface Memory {
  readonly initial: unknown;
  /** Whether it is the operand's value that is remembered, and not the part's own. */
  readonly isOfOperand?: boolean;
}

export interface MonitorState {
  readonly memory: unknown[];
  value: unknown;
}

/** What a formula is at run time. */
export class Part {
  constructor(
    /** An operator's name, a name that was given, or the function of the present that this is. */
    readonly label: string | Term<unknown, never>,
    readonly operands: readonly Part[],
    readonly rule: Rule,
    readonly memory?: Memory,
    readonly isNamed = false,
  ) {}

  monitor(): Monitor {
    const parts = [...partsOf(this, new Set())];
    const places = new Map(parts.map((part, place) => [part, place]));
    const remembering = parts.filter(({ memory }) => memory);
    const steps = parts.map((part) => ({
      rule: part.rule,
      reads: part.operands.map((operand) => places.get(operand) ?? 0),
      slot: remembering.indexOf(part),
      isOfOperand: part.memory?.isOfOperand === true,
    }));
    const initials = remembering.map(({ memory }) => memory?.initial);
    return {
      parts,
      readsIndex: parts.some(({ rule }) => rule === giveIndex),
      initial: () => initials.map(kept),
      advance(memory, now, index) {
        const values: unknown[] = [];
        for (const { rule, reads, slot, isOfOperand } of steps) {
          const operands = [];
          for (const place of reads) operands.push(values[place]);
          const value = rule(
            operands as never,
            (slot < 0 ? null : memory[slot]) as never,
            now as never,
            index,
          );
          if (slot >= 0) memory[slot] = kept(isOfOperand ? operands[0] : value);
          values.push(value);
        }
        return values;
      },
    };
  }

  /** The monitor as a state machine, whose observation is the formula's value. */
  machine() {
    const { initial, advance, readsIndex } = this.monitor();
    function step(state: MonitorState, event: unknown, index: number, parameters: unknown): void {
      state.value = kept(advance(state.memory, { event, parameters }, index).at(-1));
    }
    return {
      initial: (): MonitorState => ({ memory: initial(), value: null }),
      // States can be merged across lengths only if the step plainly ignores its index.
      step: readsIndex
        ? step
        : (state: MonitorState, event: unknown, _index: number, parameters: unknown) =>
            step(state, event, 0, parameters),
      observe: ({ value }: MonitorState) => value,
    };
  }
}

/** Each once, and after its operands. */
function partsOf(part: Part, found: Set<Part>): Set<Part> {
  if (found.has(part)) return found;
  for (const operand of part.operands) partsOf(operand, found);
  return found.add(part);
}

/** What is remembered is copied, since the model may go on to change it. */
function kept(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(kept);
  if (Object.getPrototypeOf(value) !== Object.prototype)
    throw new TypeError('a formula can remember only plain objects, arrays and primitives');
  const copy: Record<string, unknown> = {};
  for (const [key, part] of Object.entries(value)) copy[key] = kept(part);
  return copy;
}

function partOf(term: unknown): Part {
  if (term instanceof Part) return term;
  if (typeof term !== 'function')
    throw new TypeError('each part of a formula must be a formula or a function');
  const read = term as (now: unknown) => unknown;
  return new Part(read, [], (_values, _memory, now) => read(now));
}

const operator = (name: string, terms: readonly unknown[], rule: Rule, memory?: Memory) =>
  new Part(name, terms.map(partOf), rule, memory) as never;

/** A misspelt field is undefined, and must not pass for false. So every operand is checked, whatever the others are. */
const logical = (
  name: string,
  terms: readonly unknown[],
  rule: (values: boolean[], before: boolean) => boolean,
  memory?: Memory,
) =>
  operator(
    name,
    terms,
    (values: boolean[], before: boolean) => {
      for (const value of values)
        if (typeof value !== 'boolean') throw new TypeError(`each part of ${name}() must give true or false`);
      return rule(values, before);
    },
    memory,
  );

const giveIndex: Rule = (_values, _memory, _now, at) => at;

/** The index of the latest event, from 0. */
export const index: Formula<number, unknown> = new Part('index', [], giveIndex, undefined, true) as never;

/** The value at the event before this one. At the first event it is `initially`, or else false. */
export function previously<N>(term: Term<boolean, N>): Formula<boolean, N>;
export function previously<T, const Initial, N>(
  term: Term<T, N>,
  initially: Initial,
): Formula<T | Initial, N>;
export function previously(term: unknown, ...given: unknown[]): unknown {
  const memory = { initial: given.length > 0 ? given[0] : false, isOfOperand: true };
  return operator('previously', [term], (_values, before) => before, memory);
}

/** Whether it held at some event so far, this one included. */
export const once = <N>(term: Term<boolean, N>): Formula<boolean, N> =>
  logical('once', [term], ([now], before) => now || before, { initial: false });

/** Whether it held at every event so far, this one included. */
export const always = <N>(term: Term<boolean, N>): Formula<boolean, N> =>
  logical('always', [term], ([now], before) => now && before, { initial: true });

/** Whether `start` held at some event so far, and `holds` at every event after that one. */
export const since = <N>(holds: Term<boolean, N>, start: Term<boolean, N>): Formula<boolean, N> =>
  logical('since', [holds, start], ([lasts, begins], before) => begins || (lasts && before), {
    initial: false,
  });

/** The last value so far that is not null or undefined, or else null. */
export const latest = <T, N>(term: Term<T, N>): Formula<NonNullable<T> | null, N> =>
  operator('latest', [term], ([now]: unknown[], before: unknown) => now ?? before, { initial: null });

/** The first such value, or else null. */
export const first = <T, N>(term: Term<T, N>): Formula<NonNullable<T> | null, N> =>
  operator('first', [term], ([now]: unknown[], before: unknown) => before ?? now ?? null, { initial: null });

export const not = <N>(term: Term<boolean, N>): Formula<boolean, N> =>
  logical('not', [term], ([value]) => !value);

export const and = <N>(...terms: Term<boolean, N>[]): Formula<boolean, N> =>
  logical('and', terms, (values) => !values.includes(false));

export const or = <N>(...terms: Term<boolean, N>[]): Formula<boolean, N> =>
  logical('or', terms, (values) => values.includes(true));

export const implies = <N>(condition: Term<boolean, N>, consequence: Term<boolean, N>): Formula<boolean, N> =>
  logical('implies', [condition, consequence], ([given, then]) => !given || then);

/** Whether a term has exactly this value. */
export const is = <T, N>(term: Term<T, N>, wanted: NoInfer<T>): Formula<boolean, N> =>
  operator('is', [term, named(String(wanted), () => wanted)], ([value]: unknown[]) => value === wanted);

/** The same value, under a name by which a trace shows it. */
export const named = <T, N>(name: string, term: Term<T, N>): Formula<T, N> =>
  new Part(name, [partOf(term)], ([value]: unknown[]) => value, undefined, true) as never;

/** The values of some terms, as a list. */
export const each = <T, N>(terms: readonly Term<T, N>[]): Formula<T[], N> =>
  operator('each', terms, (values) => values);

type ValuesOf<Terms> = { [Name in keyof Terms]: Terms[Name] extends Term<infer T, never> ? T : never };

/** An ordinary function of the values of some named terms, and of the present. Without one, it is those values. */
export function combine<N, Terms extends Record<string, Term<unknown, N>>, T = ValuesOf<Terms>>(
  terms: Terms & Record<string, Term<unknown, N>>,
  compute?: (values: ValuesOf<Terms>, now: N) => T,
): Formula<T, N> {
  const names = Object.keys(terms);
  const operands = names.map((name) => named(name, terms[name]));
  return operator('combine', operands, (values: unknown[], _memory, now: N) => {
    const byName: Record<string, unknown> = {};
    for (let place = 0; place < names.length; place++) byName[names[place]] = values[place];
    return compute ? compute(byName as ValuesOf<Terms>, now) : byName;
  });
}
