import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { Project } from '../support/project.ts';

const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** A repository that holds the working tree, committed or not, so that building it disturbs no other test. */
function snapshot() {
  const { dir } = new Project();
  const files = run(packaged(''), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const archive = execFileSync('tar', ['-c', '--null', '--ignore-failed-read', '-T', '-'], {
    cwd: packaged(''),
    input: files,
    maxBuffer: 2 ** 28,
  });
  execFileSync('tar', ['-x'], { cwd: dir, input: archive });
  run(dir, 'git', 'init');
  run(dir, 'git', 'add', '.');
  run(
    dir,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '-m',
    'Snapshot',
  );
  return dir;
}

const SOURCES = {
  'npm pack'() {
    const dir = snapshot();
    run(dir, 'npm', 'ci', '--ignore-scripts', '--prefer-offline');
    run(dir, 'npm', 'pack');
    return `${dir}/${readdirSync(dir).find((name) => name.endsWith('.tgz'))}`;
  },
  'a git URL': () => `git+file://${snapshot()}`,
};

test.each(Object.keys(SOURCES))(
  'the package from %s works in an empty folder',
  { timeout: 240_000 },
  (source) => {
    const { dir } = new Project({ 'package.json': {} });
    run(dir, 'npm', 'install', '--prefer-offline', '--no-audit', SOURCES[source]());
    const stepsweep = (...words) => run(dir, 'node_modules/.bin/stepsweep', ...words);
    expect(stepsweep('sweep')).toContain('no mismatch in 35,042,928 sequences');
    stepsweep('init', 'mine');
    expect(stepsweep('sweep', 'mine/subject.ts')).toContain('OK: no mismatch');
    expect(stepsweep('prove', 'mine/subject.ts', '--every-length')).toContain('for every length');
    expect(stepsweep('sweep', 'node_modules/stepsweep/manifests/observers.json')).toContain('OK');
  },
);
