// An observer as a model: a module whose step() feeds one event to the observer's own step().
import { badInput } from '../../base/errors.ts';
import { walk } from '../../base/tree.ts';
import type { Observer } from './observer.ts';
import * as runtime from './runtime.ts';
import { requirePlainStepping } from './transitions.ts';
import { Translation } from './translate.ts';

/** The name under which the translation imports runtime.ts. */
export const RUNTIME = 'stepsweep/uppaal/runtime.ts';
export const WINDOW = 'stepsweep/uppaal/window.ts';
const WINDOWED = ['feed', 'item', 'limited', 'make', 'unfed'];

/** What a suite's `uppaal` file exports, to tie its events and fields to an observer's names. */
export interface Adapter<Event = unknown, P = unknown> {
  /** Values for the constants that size the observer. */
  readonly sizes: (parameters: P, bound: number) => Readonly<Record<string, number>>;
  /** The arrays that hold the events. */
  readonly inputs: readonly string[];
  /** An event's stretch of each input. */
  readonly encode: (event: Event, parameters: P) => Readonly<Record<string, readonly number[]>>;
  /** The variables from which each field is read. */
  readonly variables: Readonly<Record<string, readonly string[]>>;
  readonly observe: (state: never, parameters: P) => object;
}

interface Binding {
  /** The adapter's import specifier. */
  readonly adapter: string;
  readonly parameters: object;
  readonly length: number;
  readonly compare?: readonly string[];
  /** Whether the length stands for any length, so that the inputs hold only the latest event. */
  readonly isUnbounded?: boolean;
}

/** The names on which what the functions do can depend, through other declarations' values and types of loops. */
function namesReadByFunctions({ globals, locals }: Observer): string[] {
  const namesIn = (root: object | null) => {
    const names: string[] = [];
    if (root) walk(root as { type: string; name?: string }, ({ name }) => name && names.push(name));
    return names;
  };
  const declarations = [...globals, ...locals];
  const read = new Set(
    declarations.flatMap((node) => (node.type === 'FunctionDeclaration' ? namesIn(node.body) : [])),
  );
  for (const name of read)
    for (const node of declarations) {
      const declarator =
        node.type === 'FunctionDeclaration' ? undefined : node.names.find((each) => each.name === name);
      if (declarator)
        for (const other of namesIn(node.type === 'Typedef' ? node : declarator.init)) read.add(other);
    }
  return [...read];
}

export function asModel(
  observer: Observer,
  { adapter, parameters, length, compare, isUnbounded }: Binding,
): string {
  const translation = new Translation(observer);
  const { template, output } = translation;
  const step = template.find('step');
  const [index] = step?.means === 'function' ? step.parameters : [];
  if (
    step?.means !== 'function' ||
    step.parameters.length > 1 ||
    (index as typeof index | undefined)?.address
  )
    throw badInput(`${observer.source.name}: a sweep needs a function step(), which handles the event idx`);
  const position = output.state.get('idx');
  if (!position && step.parameters.length === 0)
    throw badInput(`${observer.source.name}: a sweep needs a variable idx, the index of the current event`);
  requirePlainStepping(observer);

  const declared = [translation.globals, template].flatMap(({ names }) => [...names.keys()]);
  const types = [...output.state].map(([key, { type, at }]) => `${key}: [${type.code}, ${at}]`);
  const json = (value: unknown) => JSON.stringify(value ?? null);
  const replaced = isUnbounded ? WINDOWED : [];
  const boundCheck = `
    const fewer = adapter.sizes(${json(parameters)}, 1), read = ${json(namesReadByFunctions(observer))};
    const bound = Object.keys(sizes).find((name) => sizes[name] !== fewer[name] && read.includes(name));
    if (bound) throw new Error('its functions read ' + bound + ', which depends on the bound');`;
  const opening = `
    import { ${Object.keys(runtime)
      .filter((name) => !replaced.includes(name))
      .join()} } from '${RUNTIME}';
    ${isUnbounded ? `import { ${replaced.join()} } from '${WINDOW}';` : ''}
    import * as adapter from ${json(adapter)};
    const sizes = adapter.sizes(${json(parameters)}, ${length}), listed = resized;
    const setting = (name) => (Object.hasOwn(sizes, name) ? sizes[name] : undefined);
    const isInput = (name) => adapter.inputs.includes(name);
    const missing = [
      ...Object.keys(sizes),
      ...adapter.inputs,
      ...(${json(compare)} ?? Object.keys(adapter.variables)).flatMap((field) => adapter.variables[field] ?? []),
    ].filter((name) => !${json(declared)}.includes(name));
    if (missing.length > 0) throw new Error('a sweep of this suite needs it to declare ' + [...new Set(missing)].join(', '));
    ${isUnbounded ? boundCheck : ''}`;
  const ending = `
    const types = { ${types.join()} };
    export { create as initial };
    export const observe = adapter.observe;
    export function step(g, event, index, parameters) {
      const values = adapter.encode(event, parameters);
      for (const name of adapter.inputs) feed(g[name], types[name][0], index, values[name], types[name][1]);
      ${position ? `g.idx = fit(types.idx[0], index, types.idx[1]);` : ''}
      ${step.code}(g, index);
    }`;
  return opening.replaceAll('\n', '') + translation.code(ending);
}
