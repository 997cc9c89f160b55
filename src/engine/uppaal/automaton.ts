// An observer and some queries, translated and ready to run on the events that its file holds.
import { compileFunction } from 'node:vm';
import type { Expression, Formula } from './ast.ts';
import { sequenceOf, testOf } from './expressions.ts';
import type { Observer } from './observer.ts';
import * as runtime from './runtime.ts';
import { BOOL, Scope, type Type } from './scope.ts';
import type { Fragment } from './source.ts';
import { Translation } from './translate.ts';

export type State = Record<string, unknown>;
type Test = (state: State, location?: number, deadlock?: boolean) => boolean;

export interface Automaton {
  readonly create: () => State;
  /** One for each edge. */
  readonly guards: readonly Test[];
  readonly updates: readonly ((state: State) => void)[];
  /** One for each location. */
  readonly invariants: readonly Test[];
  readonly queries: readonly { readonly mode: Formula['mode']; readonly test: Test }[];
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

export function automatonOf(observer: Observer, queries: readonly Fragment[]): Automaton {
  const translation = new Translation(observer);
  const { template, output } = translation;
  const lists = {
    guards: observer.edges.map(({ guard }) => conditionOf(guard, template)),
    updates: observer.edges.map(({ updates }) => `(g) => { ${sequenceOf(updates, template)} }`),
    invariants: observer.locations.map(({ invariant }) => conditionOf(invariant, template)),
    queries: queries.map((query) => {
      const { mode, test } = query.parse('Formula');
      return `{ mode: '${mode}', test: ${conditionOf(test, queryScope(observer, translation, query))} }`;
    }),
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
    variables: new Map(variables.map(([key, { type }]) => [key, type])),
  };
}
