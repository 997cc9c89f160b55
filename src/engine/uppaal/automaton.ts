// An observer and some queries, translated and ready to run on the events that its file holds.
import { compileFunction } from 'node:vm';
import { badInput, keepIfBadInput } from '../../base/errors.ts';
import type { Expression, Formula } from './ast.ts';
import { sequenceOf, testOf } from './expressions.ts';
import type { Observer } from './observer.ts';
import * as runtime from './runtime.ts';
import { BOOL, Scope, type Type } from './scope.ts';
import type { Fragment } from './source.ts';
import { Translation } from './translate.ts';

export type State = Record<string, unknown>;
type Test = (state: State, location?: number, deadlock?: boolean) => boolean;

/** A query that cannot be read, or is of a kind that is not supported. */
export interface Unanswered {
  readonly query: string;
  readonly cause: string;
}

export interface Automaton {
  readonly create: () => State;
  /** One for each edge. */
  readonly guards: readonly Test[];
  readonly updates: readonly ((state: State) => void)[];
  /** One for each location. */
  readonly invariants: readonly Test[];
  readonly queries: readonly { readonly mode: Formula['mode']; readonly test: Test }[];
  /** The text of each of those queries. */
  readonly texts: readonly string[];
  readonly unanswered: readonly Unanswered[];
  /** The parts of the state that can change. */
  readonly variables: ReadonlyMap<string, Type>;
}

function conditionOf(node: Expression | null, scope: Scope): string {
  const [test, uses] = scope.output.watch(() => (node ? testOf(node, scope) : 'true'));
  if (node && uses.has('writes global'))
    throw scope.error(node, 'a guard, an invariant or a query cannot have side effects');
  return `(g, location, deadlock) => ${test}`;
}

/** A query sees the globals, and the template's locations and declarations under its process's name. */
function queryScope(
  { process, locations }: Observer,
  { globals, template }: Translation,
  { source }: Fragment,
): Scope {
  const scope = new Scope(source, globals.output, globals);
  const flag = (name: string, test: string) =>
    scope.names.set(name, {
      means: 'variable',
      type: BOOL,
      code: `(${test} ? 1 : 0)`,
      storage: 'global',
      constant: true,
    });
  flag('deadlock', 'deadlock');
  locations.forEach(({ name }, index) => flag(`${process}.${name}`, `location === ${index}`));
  for (const [name, meaning] of template.names) scope.names.set(`${process}.${name}`, meaning);
  return scope;
}

/** One query that cannot be answered does not hold up the others. */
function translateQueries(observer: Observer, translation: Translation, queries: readonly Fragment[]) {
  const [codes, texts, causes, unanswered] = [
    [] as string[],
    [] as string[],
    [] as string[],
    [] as Unanswered[],
  ];
  for (const query of queries) {
    const text = query.text.replace(/\s+/g, ' ').trim();
    try {
      const { mode, test } = query.parse('Formula');
      codes.push(`{ mode: '${mode}', test: ${conditionOf(test, queryScope(observer, translation, query))} }`);
      texts.push(text);
    } catch (error) {
      keepIfBadInput(causes, error);
      unanswered.push({ query: text, cause: causes[unanswered.length] });
    }
  }
  if (codes.length === 0) throw badInput(causes.join('\n'));
  return { codes, texts, unanswered };
}

export function automatonOf(observer: Observer, queries: readonly Fragment[]): Automaton {
  const translation = new Translation(observer);
  const { template, output } = translation;
  const { codes, texts, unanswered } = translateQueries(observer, translation, queries);
  const lists = {
    guards: observer.edges.map(({ guard }) => conditionOf(guard, template)),
    updates: observer.edges.map(({ updates }) => `(g) => { ${sequenceOf(updates, template)} }`),
    invariants: observer.locations.map(({ invariant }) => conditionOf(invariant, template)),
    queries: codes,
  };
  const fields = Object.entries(lists).map(([name, items]) => `${name}: [${items.join()}]`);
  const provided = {
    ...runtime,
    setting: () => undefined,
    isInput: () => false,
    listed: (_: unknown, items: unknown) => items,
  };
  const load = compileFunction(
    translation.code(`return { create, ${fields.join()} };`),
    Object.keys(provided),
  );
  const variables = [...output.state].filter(([, { constant }]) => !constant);
  return {
    ...(Reflect.apply(load, undefined, Object.values(provided)) as Automaton),
    texts,
    unanswered,
    variables: new Map(variables.map(([key, { type }]) => [key, type])),
  };
}
