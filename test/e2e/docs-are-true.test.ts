import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { CLI, hasPython, packagedText, Project } from '../support/project.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packaged('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
/** A block's `name` is the word after its language. */
const blocksOn = (page) =>
  [...packagedText(page).matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm)].map(([, language, name, text]) => ({
    language,
    name,
    text,
  }));
const commandsOn = (page) =>
  blocksOn(page).flatMap(({ language, text }) => (language === 'sh' ? text.trim().split('\n') : []));

/** The text before and after a diff. */
const sidesOf = (diff) =>
  [/^\+.*\n/gm, /^-.*\n/gm].map((other) => diff.replace(other, '').replace(/^./gm, ''));

/** A line that is only "…" stands for any lines. */
function expectExcerpt(output, excerpt) {
  for (const part of excerpt.split(/^…\n/m)) expect(output).toContain(part);
}

const canRun = (page) =>
  commandsOn(page).length > 0 && (hasPython || !commandsOn(page).join().includes('python3'));

// A command is expected to succeed, unless a comment beside it says "exits N". A block named "output" is an
// excerpt of what the last command printed. A block with any other name is that file, or a diff to it.
test.each(PAGES.filter(canRun))('the commands of %s work', (page) => {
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

test('the README shows the queue example, and its failure', () => {
  const blocks = blocksOn('README.md');
  const subject = blocks.findIndex(({ language }) => language === 'ts');
  expect(packagedText('examples/packages/queue.ts')).toContain(blocks[subject].text);
  const { stdout } = new Project().run(['prove', packaged('examples/packages/queue.ts')]);
  expectExcerpt(stdout, blocks[subject + 1].text);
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
  const prose = packagedText(page).replace(/^```[^]*?^```/gm, '');
  expect([...prose.matchAll(/\]\(([^)#:]+)(?:#([^)]+))?\)/g)].filter(isBroken).map(([link]) => link)).toEqual(
    [],
  );
});

test('the README lists every page', () => {
  const manual = packagedText('README.md').split('## Manual')[1];
  expect(PAGES.slice(1).filter((page) => !manual.includes(`(${page})`))).toEqual([]);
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
