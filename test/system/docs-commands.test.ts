// The pages use a POSIX shell, coreutils and Python.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { blocksOn, expectExcerpt, PAGES } from '../support/docs.ts';
import { CLI, Project } from '../support/project.ts';

const hasCommands = (page) => blocksOn(page).some(({ language }) => language === 'sh');

/** The text before and after a diff. */
const sidesOf = (diff) =>
  [/^\+.*\n/gm, /^-.*\n/gm].map((other) => diff.replace(other, '').replace(/^./gm, ''));

// A command is expected to succeed, unless a comment beside it says "exits N". A block named "output" is an
// excerpt of what the last command printed. A block with any other name is that file, or a diff to it.
test.each(PAGES.filter(hasCommands))('the commands of %s work', (page) => {
  const project = new Project({ 'bin/stepsweep': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(project.path('bin/stepsweep'), 0o755);
  for (const folder of ['examples', 'results'])
    cpSync(packaged(folder), project.path(folder), { recursive: true });
  for (const folder of ['manifests', 'enumerators', 'oracle', 'src', 'docs'])
    symlinkSync(packaged(folder), project.path(folder));
  mkdirSync(project.path('node_modules'));
  symlinkSync(packaged('.'), project.path('node_modules/stepsweep'));
  for (const name of ['denque', 'tiny-lru', 'yallist'])
    cpSync(packaged(`node_modules/${name}`), project.path(`node_modules/${name}`), {
      recursive: true,
      dereference: true,
    });
  const env = { ...process.env, PATH: `${project.path('bin')}:${process.env.PATH}` };
  const run = (line) => {
    const { status, stdout, stderr } = spawnSync(line.replace(/^npx /, ''), {
      shell: true,
      cwd: project.dir,
      env,
      encoding: 'utf8',
    });
    expect(status, `${line}\n${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
    return stdout;
  };
  let output;
  for (const { language, name, text } of blocksOn(page)) {
    if (language === 'sh') output = text.trim().split('\n').map(run).at(-1);
    else if (name === 'output') expectExcerpt(output, text);
    else if (name && language === 'diff') project.edit(name, ...sidesOf(text));
    else if (name) project.write(name, text);
  }
});
