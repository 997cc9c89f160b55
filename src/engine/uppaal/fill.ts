import type { Span } from './ast.ts';
import type { Observer } from './observer.ts';

/**
 * An observer's text with other values for some global constants. An array whose size is one of those
 * constants has its initialiser repeated to fit.
 */
export function fillIn(
  { source, globals }: Observer,
  values: Readonly<Record<string, number | readonly number[]>>,
): string {
  const { text } = source;
  const edits: [Span, string][] = [];
  for (const { name, sizes, init } of globals.flatMap((node) =>
    node.type === 'Variables' ? node.names : [],
  )) {
    const size = sizes.at(0);
    const length = size?.type === 'Identifier' ? values[size.name] : undefined;
    const repeated =
      init?.type === 'List' && typeof length === 'number'
        ? new Array<string>(length).fill(text.slice(...init.items[0].range))
        : undefined;
    const value = Object.hasOwn(values, name) ? values[name] : repeated;
    if (init && value !== undefined)
      edits.push([init.range, typeof value === 'number' ? `${value}` : `{${value.join(', ')}}`]);
  }
  return edits.reduceRight(
    (filled, [[start, end], value]) => filled.slice(0, start) + value + filled.slice(end),
    text,
  );
}
