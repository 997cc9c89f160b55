// The mutants of a suite's model: one edit each, in its own files. Packages are left as they are.
import { createRequire } from 'node:module';
import type * as TraceMapping from '@jridgewell/trace-mapping';
import type { Replacements } from '../loader/bundle.ts';
import { AS_NODE_WOULD, esbuild, loaderOf } from '../loader/esbuild.ts';
import { parseJavaScript } from '../loader/script.ts';
import { isInPackage, isObserver, type Sources } from '../loader/sources.ts';
import type { Suite } from '../manifest/manifest.ts';
import { editedFiles, scriptOf, textOf } from '../subject/linked.ts';
import { readObserver } from '../uppaal/observer.ts';
import { codeUnderTest, definitionsIn, modelPartsIn, type Definition } from './definitions.ts';
import { editsIn, type Edit } from './edits.ts';

export interface Mutant {
  readonly file: string;
  readonly line: number;
  readonly kind: Edit['kind'];
  /** The lines before and after, marked with - and +. TypeScript is shown as the JavaScript that it gives. */
  readonly diff: string;
  readonly replaced: Replacements;
}

/** A file in the form in which it is mutated. */
interface Mutable {
  readonly text: string;
  readonly definitions: readonly Definition[];
  /** The parts of a subject's `model`, if this is its file. */
  readonly modelParts?: readonly Definition[];
  /** The line of the original file for a line and a column of the text. */
  readonly originalLine?: (line: number, column: number) => number | null;
}

function mutableObserver(file: string, written: string): Mutable {
  const { globals, locals, source } = readObserver(file, written);
  const functions = [...globals, ...locals].filter((node) => node.type === 'FunctionDeclaration');
  return {
    text: source.text,
    definitions: functions.map(({ name, body }) => ({ file, names: [name], node: body })),
  };
}

async function mutableModule(
  file: string,
  written: string,
  { modules }: Sources,
  isSubject: boolean,
): Promise<Mutable> {
  const { type, compilerOptions } = modules.get(file) ?? {};
  const options = {
    loader: loaderOf(file),
    target: AS_NODE_WOULD.target,
    tsconfigRaw: { compilerOptions },
    sourcemap: true,
  };
  const { code: text, map } =
    options.loader === 'js' ? { code: written, map: '' } : await esbuild().transform(written, options);
  const program = parseJavaScript(text, type === 'commonjs' ? 'script' : 'module');
  const { TraceMap, originalPositionFor } = createRequire(import.meta.url)(
    '@jridgewell/trace-mapping',
  ) as typeof TraceMapping;
  const traced = map && new TraceMap(map);
  return {
    text,
    // The subject itself names its reference too.
    definitions: definitionsIn(file, program).filter(({ names }) => !isSubject || !names.includes('default')),
    modelParts: isSubject ? modelPartsIn(file, program) : undefined,
    originalLine: traced ? (line, column) => originalPositionFor(traced, { line, column }).line : undefined,
  };
}

function describe({ text, originalLine }: Mutable, { range: [start, end], replacement }: Edit) {
  const from = text.lastIndexOf('\n', start) + 1;
  const to = `${text}\n`.indexOf('\n', end);
  const marked = (mark: string, lines: string) => lines.replace(/^/gm, mark).replace(/\s+$/gm, '');
  const after = text.slice(from, start) + replacement + text.slice(end, to);
  const line = text.slice(0, start).split('\n').length;
  return {
    line: originalLine?.(line, start - from) ?? line,
    diff: `${marked('-', text.slice(from, to))}\n${marked('+', after)}`,
  };
}

/** `model` is the suite's model, or else its subject file. */
export async function mutantsOf(suite: Suite, model: string, sources: Sources): Promise<Mutant[]> {
  const edited = await editedFiles(suite, sources);
  const imported = isObserver(model) ? [] : [...(await scriptOf([model], sources)).paths.keys()];
  const files = new Map<string, Mutable>();
  for (const file of new Set([
    model,
    ...imported.filter((name) => !isInPackage(name) && loaderOf(name) !== 'json'),
  ])) {
    const written = edited.get(file) ?? textOf(file, sources);
    files.set(
      file,
      isObserver(file)
        ? mutableObserver(file, written)
        : await mutableModule(file, written, sources, file === suite.subject),
    );
  }
  const definitions = [...files.values()].flatMap((file) => file.definitions);
  const rootNames = isObserver(model) ? ['step'] : ['initial', 'step', 'observe'];
  const roots =
    files.get(model)?.modelParts ??
    definitions.filter(({ file, names }) => file === model && names.some((name) => rootNames.includes(name)));
  const reexported =
    roots.length > 0 ? [] : definitions.filter(({ names }) => names.some((name) => rootNames.includes(name)));

  const seen = new Set<string>();
  return codeUnderTest([...roots, ...reexported], definitions).flatMap(({ file, node }) => {
    const mutable = files.get(file) as Mutable;
    const { text } = mutable;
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
        return [{ file, kind: edit.kind, ...describe(mutable, edit), replaced: new Map([[file, mutated]]) }];
      });
  });
}
