// From a suite and its pinned sources to the two scripts that it runs.
import { posix } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { decodeText } from '../../base/files.ts';
import { packaged } from '../../base/package.ts';
import { bundle, type Replacements } from '../loader/bundle.ts';
import { instrument, type Instrumented } from '../loader/instrument.ts';
import { isInPackage, isObserver, readSource, type Sources } from '../loader/sources.ts';
import type { Suite } from '../manifest/manifest.ts';
import { specificationModulesOf } from './adapters.ts';

/** All that a suite runs, as plain data that can be sent to a worker. */
export interface LinkedSuite {
  readonly suite: Suite;
  /** Absent when the model is an external program. */
  readonly model?: Instrumented;
  readonly specification: Instrumented;
}

export const textOf = (name: string, { files }: Sources) =>
  decodeText(files.get(name) ?? new Uint8Array(), name);

const scripts = new WeakMap<Sources, Map<string, Promise<Instrumented>>>();

/** Suites often share their modules, and so their scripts. */
export function scriptOf(
  entries: readonly string[],
  sources: Sources,
  replaced: Replacements = new Map(),
): Promise<Instrumented> {
  if (replaced.size > 0) return bundle(entries, sources, replaced).then(instrument);
  const known = scripts.getOrInsert(sources, new Map());
  return known.getOrInsertComputed(entries.join('\n'), () => bundle(entries, sources).then(instrument));
}

/** The file that a suite's edit changes, with its new text. An edit that names none is for the model's file, or else for what that imports. */
export async function editedFiles(suite: Suite, sources: Sources): Promise<Map<string, string>> {
  const { name, edit, model = suite.subject } = suite;
  if (!edit || model === undefined) return new Map();
  const matchesIn = (file: string) => textOf(file, sources).split(edit.find).length - 1;
  let files = [edit.file ?? model];
  if (edit.file === undefined && !isObserver(model) && matchesIn(model) === 0) {
    const imported = [...(await scriptOf([model], sources)).paths.keys()];
    const own = imported.filter((file) => !isInPackage(file));
    files = own.some(matchesIn) ? own : imported;
  }
  const matches = files.reduce((sum, file) => sum + matchesIn(file), 0);
  const file = files.find(matchesIn);
  if (matches === 1 && file !== undefined)
    return new Map([[file, textOf(file, sources).replace(edit.find, () => edit.replace)]]);
  const where = files.length > 1 ? `${model} and the files that it imports` : files[0];
  throw badInput(`suite ${name}: the edit must match once in ${where}, but matches ${matches} times`);
}

async function translatedObserver(
  suite: Suite,
  model: string,
  text: string,
  isUnbounded: boolean,
): Promise<[string, string][]> {
  const [{ asModel, RUNTIME, WINDOW }, { readObserver }] = await Promise.all([
    import('../uppaal/as-model.ts'),
    import('../uppaal/observer.ts'),
  ]);
  const observer = readObserver(model, text);
  if (!suite.uppaal)
    throw badInput(
      `suite ${suite.name} cannot run ${model}: it names no "uppaal" adapter for an observer's variables`,
    );
  const adapter = `./${posix.relative(posix.dirname(model), suite.uppaal)}`;
  return [
    [model, asModel(observer, { ...suite, adapter, isUnbounded })],
    [RUNTIME, readSource(packaged('src/engine/uppaal/runtime.ts')).toString()],
    [WINDOW, readSource(packaged('src/engine/uppaal/window.ts')).toString()],
  ];
}

async function modelScript(
  suite: Suite,
  sources: Sources,
  replaced: Replacements,
  isUnbounded = false,
): Promise<Instrumented | undefined> {
  const { exec, model = suite.subject } = suite;
  if (exec || model === undefined) return undefined;
  const added = isObserver(model)
    ? await translatedObserver(suite, model, replaced.get(model) ?? textOf(model, sources), isUnbounded)
    : [];
  return scriptOf([model], sources, new Map([...replaced, ...added]));
}

/** UPPAAL's integers have 32 bits, and an observer's inputs have some for each event. */
export const OBSERVER_INDEX_BITS = 24;

/** An observer is sized for its bound, so a proof for every length needs it translated again, for the greatest. */
export async function unboundedObserverOf(suite: Suite, sources: Sources): Promise<Instrumented | undefined> {
  if (!isObserver(suite.model)) return undefined;
  return modelScript(
    { ...suite, length: 2 ** OBSERVER_INDEX_BITS },
    sources,
    await editedFiles(suite, sources),
    true,
  );
}

/** `mutated` is text that only the model's side is to run. */
export async function link(
  suite: Suite,
  sources: Sources,
  mutated: Replacements = new Map(),
): Promise<LinkedSuite> {
  const edited = await editedFiles(suite, sources);
  const entries = specificationModulesOf(suite);
  const [model, unedited] = await Promise.all([
    modelScript(suite, sources, new Map([...edited, ...mutated])),
    scriptOf(entries, sources),
  ]);
  const isEdited = [...edited.keys()].some((file) => unedited.paths.has(file));
  return { suite, model, specification: isEdited ? await scriptOf(entries, sources, edited) : unedited };
}
