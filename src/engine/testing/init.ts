import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeNewFiles } from '../../base/files.ts';
import { packaged } from '../../base/package.ts';
import { installedVersion, packageFileOf } from '../loader/packages.ts';
import { readSource } from '../loader/sources.ts';
import { keepLineEndings } from '../runs/line-endings.ts';

/** Writes a small working subject and its test into a folder, and gives their paths. */
export function init(folder = '.'): string[] {
  const isProjectWithoutVitest =
    packageFileOf(resolve(folder, 'inside')) && !installedVersion('vitest', resolve(folder));
  const names = ['subject.ts', isProjectWithoutVitest ? 'subject.test.mjs' : 'subject.test.ts'];
  const files = new Map(
    names.map((name) => [join(folder, name), readSource(packaged(`examples/starter/${name}`))]),
  );
  writeNewFiles(files);
  // In a folder that holds other work, how Git treats that work is not for us to change.
  keepLineEndings(folder, readdirSync(folder).length === files.size ? '*' : '/subject.ts');
  return [...files.keys()];
}
