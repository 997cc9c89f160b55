// Reads an UPPAAL file that has the shape of an observer: one template, with no clocks and no channels.
import { createRequire } from 'node:module';
import type * as Xml from '@rgrove/parse-xml';
import { badInput, messageOf } from '../../base/errors.ts';
import { countBelow } from '../../base/search.ts';
import type { Declaration, Expression } from './ast.ts';
import { Fragment, Source } from './source.ts';

export interface Location {
  readonly name: string;
  /** Time may pass for ever in a location that is neither committed nor urgent. */
  readonly mayIdle: boolean;
  readonly invariant: Expression | null;
}

export interface Edge {
  readonly from: number;
  readonly to: number;
  readonly guard: Expression | null;
  readonly updates: readonly Expression[];
  readonly offset: number;
}

export interface Observer {
  readonly source: Source;
  readonly globals: readonly Declaration[];
  /** The template's own declarations. */
  readonly locals: readonly Declaration[];
  readonly process: string;
  readonly locations: readonly Location[];
  readonly initial: number;
  readonly edges: readonly Edge[];
  readonly queries: readonly Fragment[];
}

const UNSUPPORTED = { clock: 'clocks', chan: 'channels', double: 'doubles', scalar: 'scalar sets' };
const COMMENTS = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const MARKUP = /<!\[CDATA\[([^]*?)\]\]>|<[^]*?>|&[^;]+;/g;

const childrenOf = (parent: Xml.XmlElement | undefined, name: string) =>
  (parent?.children ?? []).filter(
    (child) => 'attributes' in child && child.name === name,
  ) as Xml.XmlElement[];
const childOf = (parent: Xml.XmlElement | undefined, name: string) => childrenOf(parent, name).at(0);
const labelOf = (parent: Xml.XmlElement, kind: string) =>
  childrenOf(parent, 'label').find(({ attributes }) => attributes.kind === kind);
const codeIn = (element: Xml.XmlElement | undefined) => element?.text.replace(COMMENTS, ' ').trim() ?? '';

function rootOf({ name, text }: Source): Xml.XmlElement {
  const { parseXml } = createRequire(import.meta.url)('@rgrove/parse-xml') as typeof Xml;
  let root;
  try {
    root = parseXml(text, { includeOffsets: true }).root;
  } catch (error) {
    const cause = error instanceof RangeError ? 'it is nested too deeply' : messageOf(error).split('\n')[0];
    throw badInput(`${name}: not well-formed XML: ${cause}`);
  }
  if (root?.name === 'nta') return root;
  throw badInput(`${name}: not an UPPAAL model: its root element is not <nta>`);
}

/** An element's text, which knows where each character stood before markup and entities were taken out. */
function fragmentOf(source: Source, element: Xml.XmlElement | undefined): Fragment {
  const { start = 0, end = 0, text = '' } = element ?? {};
  // From each offset in `starts` on, the source is ahead of the text by the matching shift.
  const [starts, shifts] = [[0], [start]];
  const skip = (to: number, length: number) => {
    const shift = shifts[shifts.length - 1] + length;
    starts.push(start + to - shift);
    shifts.push(shift);
  };
  for (const { 0: markup, index } of source.text.slice(start, end).matchAll(MARKUP)) {
    if (markup.startsWith('<![')) {
      skip(index + '<![CDATA['.length, '<![CDATA['.length);
      skip(index + markup.length, ']]>'.length);
    } else if (!markup.startsWith('</'))
      skip(index + markup.length, markup.length - Number(markup[0] === '&'));
  }
  return new Fragment(source, text, (offset) => offset + shifts[countBelow(starts, offset + 1) - 1]);
}

function checkShape({ name }: Source, root: Xml.XmlElement): Xml.XmlElement {
  const templates = childrenOf(root, 'template');
  const code = [root, ...templates]
    .flatMap((owner) => ['declaration', 'parameter', 'system'].map((part) => codeIn(childOf(owner, part))))
    .join(' ');
  const has = (test: (template: Xml.XmlElement) => unknown, what: string) =>
    templates.some(test) ? [what] : [];
  const labelled = (kind: string) => (template: Xml.XmlElement) =>
    childrenOf(template, 'transition').some((edge) => codeIn(labelOf(edge, kind)));
  const obstacles = [
    ...(templates.length === 1 ? [] : [`${templates.length} templates`]),
    ...Object.entries(UNSUPPORTED).flatMap(([word, what]) =>
      new RegExp(`\\b${word}\\b`).test(code) ? [what] : [],
    ),
    ...has((template) => codeIn(childOf(template, 'parameter')), 'template parameters'),
    ...has((template) => childOf(template, 'branchpoint'), 'branch points'),
    ...has(labelled('synchronisation'), 'synchronisations'),
    ...has(labelled('select'), 'select labels'),
  ];
  if (obstacles.length === 0) return templates[0];
  throw badInput(
    `${name} is not an observer: it has ${obstacles.join(', ')}. ` +
      'stepsweep reads one deterministic template over integers and booleans, with no clocks or channels',
  );
}

export function readObserver(name: string, text: string): Observer {
  const source = new Source(name, text);
  const root = rootOf(source);
  const template = checkShape(source, root);
  const read = (element: Xml.XmlElement | undefined) => fragmentOf(source, element);

  const system = childOf(root, 'system');
  if (!system) throw source.error(root.start, 'there is no <system>');
  const { parts, processes } = read(system).parse('System');
  const [process] = processes;
  const instance = parts.filter((part) => part.type === 'Instance').find((part) => part.name === process);
  if (processes.length > 1 || (instance?.template ?? process) !== codeIn(childOf(template, 'name'))) {
    throw source.error(system.start, 'not an observer: the system must be one instance of the template');
  }

  const locations = childrenOf(template, 'location');
  const indices = new Map(locations.map(({ attributes }, index) => [attributes.id, index]));
  function referredToBy(parent: Xml.XmlElement, child: string): number {
    const index = indices.get(childOf(parent, child)?.attributes.ref ?? '');
    if (index === undefined) throw source.error(parent.start, `<${child}> is missing, or names no location`);
    return index;
  }

  return {
    source,
    process,
    globals: [
      ...read(childOf(root, 'declaration')).parse('Declarations'),
      ...parts.filter((part) => part.type !== 'Instance'),
    ],
    locals: read(childOf(template, 'declaration')).parse('Declarations'),
    initial: referredToBy(template, 'init'),
    locations: locations.map((location) => ({
      name: codeIn(childOf(location, 'name')) || `(${location.attributes.id})`,
      mayIdle: !childOf(location, 'committed') && !childOf(location, 'urgent'),
      invariant: read(labelOf(location, 'invariant')).parse('Guard'),
    })),
    edges: childrenOf(template, 'transition').map((edge) => ({
      from: referredToBy(edge, 'source'),
      to: referredToBy(edge, 'target'),
      guard: read(labelOf(edge, 'guard')).parse('Guard'),
      updates: read(labelOf(edge, 'assignment')).parse('Updates'),
      offset: edge.start,
    })),
    queries: childrenOf(childOf(root, 'queries'), 'query')
      .map((query) => childOf(query, 'formula'))
      .filter(codeIn)
      .map(read),
  };
}
