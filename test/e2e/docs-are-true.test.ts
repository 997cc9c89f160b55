import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { blocksOn, expectExcerpt, PAGES } from '../support/docs.ts';
import { packagedText, Project } from '../support/project.ts';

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
