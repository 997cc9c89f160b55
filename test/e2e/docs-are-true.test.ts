import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { CLI, hasPython, packagedText, Project } from '../support/project.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packaged('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
const commandsOn = (page) =>
  [...packagedText(page).matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) => block.trim().split('\n'));

const canRun = (page) =>
  commandsOn(page).length > 0 && (hasPython || !commandsOn(page).join().includes('python3'));

// A command is expected to succeed, unless a comment beside it says "exits N".
test.each(PAGES.filter(canRun))('the commands of %s work', (page) => {
  const project = new Project({ 'bin/stepsweep': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(project.path('bin/stepsweep'), 0o755);
  for (const folder of ['examples', 'results/paper'])
    cpSync(packaged(folder), project.path(folder), { recursive: true });
  for (const folder of ['manifests', 'enumerators', 'oracle', 'src', 'docs'])
    symlinkSync(packaged(folder), project.path(folder));
  const env = { ...process.env, PATH: `${project.path('bin')}:${process.env.PATH}` };
  for (const line of commandsOn(page)) {
    const { status, stderr } = spawnSync(line.replace(/^npx /, ''), {
      shell: true,
      cwd: project.dir,
      env,
      encoding: 'utf8',
    });
    expect(status, `${line}\n${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
  }
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const isBroken = ([, path, anchor]) => {
    const target = join(dirname(page), path);
    if (!existsSync(packaged(target))) return true;
    const anchors = () =>
      packagedText(target)
        .match(/(?<=^#+ ).*/gm)
        .map((title) =>
          title
            .toLowerCase()
            .replace(/[^\w ]/g, '')
            .replaceAll(' ', '-'),
        );
    return anchor !== undefined && !anchors().includes(anchor);
  };
  expect(
    [...packagedText(page).matchAll(/\]\(([^)#:]+)(?:#([^)]+))?\)/g)].filter(isBroken).map(([link]) => link),
  ).toEqual([]);
});

test("every command's help has an example", () => {
  const project = new Project();
  const commands = project.run('--help').stdout.match(/(?<=^ {2}stepsweep )\w+/gm);
  expect(commands).toEqual(
    readdirSync(packaged('src/cli/commands'))
      .map((name) => name.replace('.ts', ''))
      .sort((a, b) => commands.indexOf(a) - commands.indexOf(b)),
  );
  for (const command of commands)
    expect(project.run([command, '--help']).stdout).toContain(`Examples:\n  stepsweep ${command}`);
});
