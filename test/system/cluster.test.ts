// Needs slurmctld, slurmd, slurm-client, munge and parallel, and the right to start the daemons.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { CLI, packagedText, Project } from '../support/project.ts';

const project = new Project({ 'bin/stepsweep': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` });
const env = {
  ...process.env,
  SLURM_CONF: project.path('slurm.conf'),
  PATH: `${project.path('bin')}:${process.env.PATH}:/usr/sbin`,
};
const run = (program, ...args) => execFileSync(program, args, { cwd: project.dir, env, encoding: 'utf8' });
const eventually = (probe) => expect.poll(probe, { timeout: 100_000, interval: 300 });
const daemons = [];

beforeAll(async () => {
  chmodSync(project.path('bin/stepsweep'), 0o755);
  const configuration = packagedText('test/system/slurm.conf')
    .replaceAll('@DIR@', project.dir)
    .replaceAll('@HOST@', hostname().split('.')[0]);
  project.write('slurm.conf', configuration.replace('SlurmUser=root', `SlurmUser=${userInfo().username}`));
  project.write('cgroup.conf', 'CgroupPlugin=cgroup/v1\n');
  chmodSync(project.write('key', randomBytes(1024)), 0o600);
  for (const folder of ['state', 'spool']) mkdirSync(project.path(folder));

  const start = (program, ...args) => daemons.push(spawn(program, args, { env, stdio: 'ignore' }));
  const inProject = (option, name) => `--${option}=${project.path(name)}`;
  start(
    'munged',
    '-f',
    '-F',
    inProject('key-file', 'key'),
    inProject('socket', 'munge.sock'),
    inProject('pid-file', 'munged.pid'),
    inProject('seed-file', 'seed'),
  );
  await vi.waitUntil(() => existsSync(project.path('munge.sock')), 10_000);
  start('slurmctld', '-D');
  start('slurmd', '-D', '-N', 'n1');
}, 30_000);

afterAll(() =>
  Promise.all(daemons.map((daemon) => new Promise((resolve) => daemon.on('close', resolve).kill()))),
);

const SWEEP = ['--suite', 'p4-control', '--length', '3', '--max-records', '20000'];
const localDigest = () => project.run(['sweep', ...SWEEP, '--json']).json.digest;

async function submit(...args) {
  await eventually(() => run('sinfo', '--noheader', '--format=%T')).toBe('idle\n');
  run('bash', packaged('examples/slurm/sweep.sh'), ...args);
  await eventually(() => run('squeue', '--noheader')).toBe('');
}

test('the array job merges after a shard fails, and when submitted again equals the local run', async () => {
  project.write('cluster/shard-1/summary.json', 'in the way');
  await submit('3', 'cluster', ...SWEEP);
  expect(project.read('cluster/merge.log')).toContain('shard-1');
  expect(existsSync(project.path('cluster/merged'))).toBe(false);

  run('rm', '-r', 'cluster/shard-1');
  await submit('3', 'cluster', ...SWEEP);
  expect(project.json('cluster/merged/summary.json')).toMatchObject({ ok: true, digest: localDigest() });

  const summary = project.read('cluster/merged/summary.json');
  const lastMerge = () => project.read('cluster/merge.log').split('Merge of').at(-1);
  await submit('3', 'cluster', ...SWEEP);
  expect(lastMerge()).toContain(localDigest());
  await submit('3', 'cluster', '--suite', 'p4-control', '--length', '2');
  expect(lastMerge()).toContain('A shard did not finish');
  expect(project.read('cluster/merge.log')).toContain(localDigest());
  expect(project.read('cluster/merged/summary.json')).toBe(summary);
});

test('the GNU parallel line in the docs gives the committed result, and can be run again', () => {
  const [line] = /^parallel .*$/m.exec(packagedText('docs/clusters.md'));
  run('bash', '-c', line);
  run('bash', '-c', line);
  expect(project.json('merged/summary.json').digest).toBe(
    JSON.parse(packagedText('results/paper/summary.json')).digest,
  );
});
