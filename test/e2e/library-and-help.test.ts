import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { badInput } from '../../src/base/errors.ts';
import { packaged } from '../../src/base/package.ts';
import {
  agreement,
  audit,
  check,
  choice,
  conforms,
  defineSubject,
  ExitStatus,
  StepsweepError,
  sweep,
} from '../../src/index.ts';
import { namingOptions } from '../../src/library/option-names.ts';
import { packagedText, Project } from '../support/project.ts';

const thrownBy = async (work) => {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
};

test('the help groups the commands by who needs them', () => {
  const groups = new Project()
    .run('--help')
    .stdout.split('\n\n')
    .filter((part) => part.includes('\n  stepsweep '))
    .map((part) => [part.split('\n')[0], part.match(/(?<=^ {2}stepsweep )\w+/gm).join(' ')]);
  expect(groups).toEqual([
    ['Test your own code:', 'init prove sweep fuzz mutate replay pin'],
    ['Reproduce and audit a result:', 'paper audit merge verify'],
    ['Check driving labels:', 'check extract motion sample agreement export'],
  ]);
});

test("a command's help says what it does, and a misspelt command gets a suggestion", () => {
  const project = new Project();
  expect(project.run('sweep --help').stdout).toMatch(
    /^Usage: stepsweep sweep \[options] \[subject]\n\nRun a subject on every/,
  );
  expect(project.run('swep').stderr).toContain('Did you mean sweep?');
});

test('the entries give the very things that the main one does', () => {
  const project = new Project({
    'entries.mjs': `
      import * as main from 'stepsweep';
      import * as labels from 'stepsweep/labels';
      import * as uppaal from 'stepsweep/uppaal';
      const shared = (entry) => Object.keys(entry).filter((name) => entry[name] === main[name]).join(' ');
      console.log(JSON.stringify([shared(labels), shared(uppaal)]));`,
  });
  mkdirSync(project.path('node_modules'));
  symlinkSync(packaged('.'), project.path('node_modules/stepsweep'));
  const { stdout } = spawnSync(process.execPath, [project.path('entries.mjs')], { encoding: 'utf8' });
  expect(JSON.parse(stdout)).toEqual([
    'ExitStatus StepsweepError agreement check extract motion reportCsv reportHtml reportRows sample',
    'ExitStatus StepsweepError exportModels verify',
  ]);
});

test('the library names options, and the command line flags', async () => {
  const project = new Project({ 'notes.csv': 'clip_id,alpha,beta\na,1,2\n', 'two.csv': 'item,a,b\n1,x,y\n' });
  const cases = [
    [
      () => sweep({ suite: 'p4-control', resume: true }),
      'sweep --resume',
      '`resume` needs `out`',
      '--resume needs --out',
    ],
    [
      () => sweep({ suite: 'p4-control', execFiles: ['a'] }),
      'sweep --suite p4-control --exec-file a',
      '`execFiles` needs `exec`',
      '--exec-file needs --exec',
    ],
    [
      () => sweep({ maxRecords: -1 }),
      'sweep --max-records -1',
      'maxRecords: must be',
      '--max-records: must be',
    ],
    [() => check({ file: project.path('notes.csv') }), 'check notes.csv', '`textColumn`', '--text-column'],
    [
      () => agreement({ file: project.path('two.csv'), layout: 'wide', categories: 1 }),
      'agreement two.csv --layout wide --categories 1',
      'more than `categories`',
      'more than --categories',
    ],
  ];
  for (const [call, words, option, flag] of cases) {
    const { code, message, stack } = await thrownBy(call);
    expect(code).toBe('STEPSWEEP_BAD_INPUT');
    expect(message).toContain(option);
    expect(stack).toContain(option);
    expect(project.run(words).stderr).toContain(flag);
  }
});

test("a user's own text keeps its flags", async () => {
  const own = 'a/--out, --out.json, --unknown and "run --seed 1" need';
  const fail = namingOptions(() => {
    throw badInput(`${own} --max-seconds.\nusage: run --seed N`);
  });
  expect((await thrownBy(fail)).message).toBe(`${own} \`maxSeconds\`.\nusage: run --seed N`);
});

test('a counterexample and untrusted code have codes of their own', async () => {
  const broken = defineSubject({
    events: choice(1),
    model: { initial: () => 0, step: (sum, event) => sum + event },
    invariants: { small: (sum) => sum < 2 },
    length: 2,
  });
  expect(await thrownBy(() => conforms(broken))).toMatchObject({
    code: 'STEPSWEEP_COUNTEREXAMPLE',
    status: 1,
  });

  const project = new Project();
  project.run('init mine');
  project.run('sweep mine/subject.ts --length 2 --out run');
  const error = await thrownBy(() => audit({ target: project.path('run') }));
  expect(error).toMatchObject({ code: 'STEPSWEEP_UNTRUSTED', status: 2 });
  expect(error.message).toContain('pass `trust`');
});

test('every status has the code that the manual gives it', () => {
  const manual = packagedText('docs/library.md').replace(/ +/g, ' ');
  for (const status of Object.values(ExitStatus).filter(Boolean))
    expect(manual).toContain(`| \`${new StepsweepError(status, '').code}\` | ${status} |`);
});
