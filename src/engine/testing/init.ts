import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeNewFiles } from '../../base/files.ts';
import { packaged } from '../../base/package.ts';
import { pin } from '../manifest/pins.ts';
import { readSource } from '../loader/sources.ts';

/** Writes a small working subject and its pinned manifest into a folder, and gives their paths. */
export function init(folder = '.'): string[] {
  const starter = packaged('examples/starter');
  const files = new Map(
    readdirSync(starter).map((name) => [join(folder, name), readSource(join(starter, name))]),
  );
  writeNewFiles(files);
  pin(join(folder, 'manifest.json'));
  return [...files.keys()];
}
