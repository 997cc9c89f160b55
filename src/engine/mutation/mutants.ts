// The mutants of a suite's model: one edit each, in step() or in something that it uses.
import type * as ES from 'estree';
import { decodeText } from '../../base/files.ts';
import { walk } from '../../base/tree.ts';
import { applyEdit, bundleModules } from '../loader/bundle.ts';
import { isObserver, modulesOf, type Suite } from '../manifest/manifest.ts';
import type { Sources } from '../loader/sources.ts';
import { namesIn } from '../loader/syntax.ts';
import { parseJavaScript, toJavaScript } from '../loader/transpile.ts';
import { readObserver } from '../uppaal/observer.ts';
import { editsIn, type Edit, type Node } from './edits.ts';

export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly kind: Edit['kind'];
  /** The lines before and after, marked with - and +. Types are left out of TypeScript. */
  readonly diff: string;
  readonly sources: Sources;
}

/** Something declared at the top of a file. An import under another name only leads to the original. */
interface Definition {
  readonly file: string;
  readonly text: string;
  readonly names: readonly string[];
  readonly node: Node;
}

function definitionsIn(file: string, written: string): Definition[] {
  if (isObserver(file)) {
    const { globals, locals, source } = readObserver(file, written);
    return [...globals, ...locals].flatMap((node) =>
      node.type === 'FunctionDeclaration'
        ? [{ file, text: source.text, names: [node.name], node: node.body }]
        : [],
    );
  }
  const text = toJavaScript(file, written);
  const parts = parseJavaScript(text).body.flatMap((statement): ES.Node[] => {
    const node = ('declaration' in statement && (statement.declaration as ES.Node | null)) || statement;
    return node.type === 'VariableDeclaration'
      ? node.declarations
      : 'specifiers' in node
        ? node.specifiers
        : [node];
  });
  return parts.map((node) => {
    const name =
      'exported' in node ? node.exported : 'local' in node ? node.local : 'id' in node ? node.id : null;
    return { file, text, names: namesIn(name as ES.Pattern | null), node: node as Node };
  });
}

/** Goes by names alone, so it may find too much but never too little. */
function usedByStep(definitions: readonly Definition[]): Definition[] {
  const used = new Set<Definition>();
  const names = new Set<unknown>(['step']);
  for (const name of names) {
    for (const definition of definitions) {
      if (!definition.names.includes(name as string)) continue;
      used.add(definition);
      walk(definition.node, (node) => names.add(node.name));
    }
  }
  return definitions.filter((definition) => used.has(definition));
}

function describe(text: string, { range: [start, end], replacement }: Edit) {
  const from = text.lastIndexOf('\n', start) + 1;
  const to = `${text}\n`.indexOf('\n', end);
  const marked = (mark: string, lines: string) => lines.replace(/^/gm, mark).replace(/\s+$/gm, '');
  const after = text.slice(from, start) + replacement + text.slice(end, to);
  return {
    line: text.slice(0, start).split('\n').length,
    diff: `${marked('-', text.slice(from, to))}\n${marked('+', after)}`,
  };
}

/** Each mutant's sources are to be run without the suite's edit, which they already have. */
export function mutantsOf(suite: Suite, model: string, sources: Sources): Mutant[] {
  const filesOf = (entries: string[]) => Object.keys(bundleModules(entries, sources).modules);
  // A change to a file that the oracle uses too would change both sides.
  const shared = filesOf(modulesOf({ ...suite, model: undefined })).filter((file) => file !== model);
  const files = (isObserver(model) ? [model] : filesOf([model])).filter((file) => !shared.includes(file));
  const textOf = (file: string) => decodeText(sources.files.get(file) ?? new Uint8Array(), file);
  const modelText = applyEdit(textOf(model), suite);
  const definitions = files
    .toReversed()
    .flatMap((file) => definitionsIn(file, file === model ? modelText : textOf(file)));

  const seen = new Set<string>();
  return usedByStep(definitions).flatMap(({ file, text, node }) => {
    const isEscaped =
      isObserver(file) &&
      text.lastIndexOf('<![CDATA[', node.range[0]) <= text.lastIndexOf(']]>', node.range[0]);
    const escape = (operator: string) =>
      isEscaped ? operator.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : operator;
    return editsIn(node, text, escape)
      .sort((a, b) => a.range[0] - b.range[0])
      .flatMap((edit) => {
        const mutated = text.slice(0, edit.range[0]) + edit.replacement + text.slice(edit.range[1]);
        if (mutated === text || seen.size === seen.add(mutated).size) return [];
        const replaced = [[model, Buffer.from(modelText)] as const, [file, Buffer.from(mutated)] as const];
        const mutant = { ...sources, files: new Map([...sources.files, ...replaced]) };
        return [{ file, kind: edit.kind, ...describe(text, edit), sources: mutant }];
      });
  });
}
