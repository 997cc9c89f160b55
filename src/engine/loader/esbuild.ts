import { createRequire } from 'node:module';
import type * as Esbuild from 'esbuild';
import { badInput, ExitStatus, StepsweepError } from '../../base/errors.ts';

let loaded: typeof Esbuild | undefined;

/** Loaded when first needed, since workers and most commands never bundle. */
export function esbuild(): typeof Esbuild {
  if (loaded) return loaded;
  // A synchronous call then runs the program directly. Starting a thread for it takes four times as long.
  const before = process.env.ESBUILD_WORKER_THREADS;
  process.env.ESBUILD_WORKER_THREADS = '0';
  loaded = createRequire(import.meta.url)('esbuild') as typeof Esbuild;
  if (before === undefined) delete process.env.ESBUILD_WORKER_THREADS;
  else process.env.ESBUILD_WORKER_THREADS = before;
  return loaded;
}

/** Every statement is kept, as it would be in Node. */
export const AS_NODE_WOULD = {
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  treeShaking: false,
  ignoreAnnotations: true,
  target: 'node26',
  logLevel: 'silent',
} as const satisfies Esbuild.BuildOptions;

export function loaderOf(file: string): Esbuild.Loader {
  const [, extension = 'js'] = /\.[cm]?(ts|tsx|jsx|json)$/i.exec(file) ?? [];
  return extension.toLowerCase() as Esbuild.Loader;
}

export const messagesOf = (error: unknown) => (error as Partial<Esbuild.BuildFailure>).errors ?? [];

const NOT_FOR_SUBJECTS = /^No matching export in "host:stepsweep" for import (".*")$/;

/** A failed build as bad input that names the file and the line. */
export function explainBuild(error: unknown, nameOf = (file: string) => file): unknown {
  const first = messagesOf(error).at(0);
  if (!first) return error;
  if (first.detail instanceof StepsweepError) return first.detail;
  const place = first.location ? `${nameOf(first.location.file)}:${first.location.line}: ` : '';
  if (first.pluginName !== '') return new StepsweepError(ExitStatus.internal, first.text);
  const advice = 'a subject cannot import $1 from stepsweep. If this is a test, name its subject';
  return badInput(place + first.text.replace(NOT_FOR_SUBJECTS, advice));
}
