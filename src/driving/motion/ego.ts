// Finds the trace of each scene, in a folder of files named after their scenes or in one file.
import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { causeOf } from '../../base/files.ts';
import type { Units } from './sample-columns.ts';
import { readMotion, type Motion } from './samples.ts';
import type { Trace } from './trace.ts';

export interface FoundTrace {
  readonly trace: Trace;
  readonly file: string;
  readonly speedFrom: Motion['speedFrom'];
}

const FILE_NAME =
  /^(.+?)(\.egomotion(\.offline)?|_pose|[._-](?:speed|ego|motion))?\.(?:parquet|jsonl?|[ct]sv)$/i;

function filesByScene(folder: string): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const id = FILE_NAME.exec(basename(name))?.[1];
    if (id !== undefined) files.getOrInsert(id, []).push(join(folder, name));
  }
  return files;
}

const foundIn = ({ traces, speedFrom }: Motion, id: string, file: string): FoundTrace | undefined => {
  const trace = traces.get(id) ?? traces.get('');
  return trace && { trace: trace(), file, speedFrom };
};

/** Gives the function that reads the trace of one of some scenes. */
export async function openEgo(
  path: string,
  ids: readonly string[],
  units: Units,
): Promise<(id: string) => Promise<FoundTrace | undefined>> {
  let files;
  try {
    files = statSync(path).isDirectory() ? filesByScene(path) : undefined;
  } catch (error) {
    throw badInput(`${path}: ${causeOf(error)}`);
  }
  if (files) {
    return async (id) => {
      // The offline file has no velocity, so it is the second choice.
      const all = files.get(id) ?? [];
      const best = all.length > 1 ? all.filter((file) => !/\.offline\.\w+$/i.test(file)) : all;
      if (best.length > 1) throw badInput(`scene ${id} has several traces: ${best.join(', ')}`);
      return best.length === 0 ? undefined : foundIn(await readMotion(best[0], units), id, best[0]);
    };
  }
  const motion = await readMotion(path, units);
  const [, named = '', layout = ''] = FILE_NAME.exec(basename(path)) ?? [];
  const isNamed = ids.includes(named) || (ids.length > 1 && /egomotion|pose/i.test(layout));
  if (motion.traces.has('') && !isNamed && ids.length > 1)
    throw badInput(
      `${path} is one trace, but there are ${ids.length} scenes; name it after its scene, or give it a clip_id column`,
    );
  const isFor = (id: string) => !motion.traces.has('') || !isNamed || id === named;
  return (id) => Promise.try(() => (isFor(id) ? foundIn(motion, id, path) : undefined));
}
