// The subject files that the benchmarks of ordinary code run, and a way to run them without stepsweep's engines.
import { readdirSync, statSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { buildSync } from 'esbuild';
import type { Domain, Implementation } from 'stepsweep';
import { inProject, scratch } from './measure.ts';

/** The files of one of the project's folders, or else the folders and files that SUBJECTS lists, as PATH does. */
export function subjectFiles(folder: string, wanted = /(?<!\.test)\.m?[jt]s$/): string[] {
  return (process.env.SUBJECTS?.split(delimiter) ?? [inProject(folder)])
    .flatMap((path) =>
      statSync(path).isDirectory() ? readdirSync(path).map((name) => resolve(path, name)) : resolve(path),
    )
    .filter((file) => wanted.test(file));
}

type Parameters = Record<string, number>;

interface Definition {
  readonly events: Domain;
  readonly parameters?: Parameters;
  readonly model: Implementation<unknown, unknown, Parameters>;
  readonly reference: Implementation<unknown, unknown, Parameters>;
  readonly invariants?: Record<string, (state: unknown, parameters: Parameters) => boolean>;
  readonly enabled?: (state: unknown, event: unknown, parameters: Parameters) => boolean;
}

function valuesOf(domain: Domain): unknown[] {
  if (domain.kind === 'choice') return [...domain.values];
  if (domain.kind === 'union') return domain.options.flatMap(valuesOf);
  if (domain.kind === 'array') throw new Error('the benchmark has no use for arrays of events');
  const extend = (records: object[], [key, field]: [string, Domain]) =>
    records.flatMap((record) => valuesOf(field).map((value) => ({ ...record, [key]: value })));
  return Object.entries(domain.fields).reduce(extend, [{}]);
}

/** A subject's events, and a test of one sequence on a fresh instance, as one would write it by hand. */
export async function byHand(file: string) {
  const outfile = join(scratch, `${basename(file)}.mjs`);
  const banner = {
    js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
  };
  const library = pathToFileURL(inProject('dist/library/index.js')).href;
  buildSync({
    entryPoints: [file],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    banner,
    alias: { stepsweep: library },
    external: [library],
    tsconfigRaw: {},
  });
  const { default: subject } = (await import(pathToFileURL(outfile).href)) as { default: Definition };
  const { model, reference, enabled, parameters = {} } = subject;
  const invariants = Object.values(subject.invariants ?? {});
  const view = (side: Definition['model'], state: unknown) =>
    side.observe ? side.observe(state, parameters) : state;

  /** A random tester checks after every event, and passes over one that is not enabled, as `fc.commands` does. */
  function holds(history: readonly unknown[], checksEveryEvent = false): boolean {
    const actual = model.initial(parameters, history.length);
    const expected = reference.initial(parameters, history.length);
    for (let index = 0; index < history.length; index++) {
      if (enabled && !enabled(expected, history[index], parameters)) {
        if (checksEveryEvent) continue;
        return true;
      }
      const output = model.apply?.(actual, history[index], index, parameters);
      const wanted = reference.apply?.(expected, history[index], index, parameters);
      if (!checksEveryEvent && index < history.length - 1) continue;
      if (
        !isDeepStrictEqual(output, wanted) ||
        !isDeepStrictEqual(view(model, actual), view(reference, expected)) ||
        !invariants.every((invariant) => invariant(actual, parameters))
      )
        return false;
    }
    return true;
  }
  return { events: valuesOf(subject.events), holds };
}
