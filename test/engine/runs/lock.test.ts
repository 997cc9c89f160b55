import { readdirSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lock } from '../../../src/engine/runs/lock.ts';
import { ownIdentity } from '../../../src/engine/runs/process-identity.ts';
import { Project } from '../../support/project.ts';

const DAY = 86_400;
const dateFile = (path, seconds) =>
  utimesSync(path, Date.now() / 1000 + seconds, Date.now() / 1000 + seconds);

test('a live holder keeps the folder, however old its file looks', async () => {
  const project = new Project();
  const held = await lock(project.dir);
  dateFile(project.path(readdirSync(project.dir)[0]), -9000 * DAY);
  await expect(lock(project.dir)).rejects.toThrow(`in use by process ${process.pid}`);
  held.release();
  expect(readdirSync(project.dir)).toEqual([]);
});

test.each([
  ['whose number was reused', `lock-${process.pid}@here+${ownIdentity().space}-1-0`],
  ['from another boot or container', `lock-${process.pid}@here+0123-${ownIdentity().started}-0`],
  ['on a host whose clock is ahead', 'lock-1@there'],
])('a dead holder %s does not block', async (_, name) => {
  const project = new Project({ [name]: '' });
  dateFile(project.path(name), DAY);
  (await lock(project.dir, 5)).release();
  expect(readdirSync(project.dir)).toEqual([]);
});

test('a live holder on a host whose clock is behind is not evicted', async () => {
  const project = new Project({ 'lock-1@there+0123-1-0': '' });
  let beats = 0;
  const beat = () => {
    project.write('beat', `${++beats}`);
    dateFile(project.path('beat'), -DAY);
    renameSync(project.path('beat'), project.path('lock-1@there+0123-1-0'));
  };
  beat();
  const heart = setInterval(beat, 5);
  await expect(lock(project.dir, 20)).rejects.toThrow('in use by process 1 on there');
  clearInterval(heart);
});

test('a holder beats while its thread is busy, and notices when it has lost the folder', async () => {
  const project = new Project();
  const held = await lock(project.dir, 5);
  const [name] = readdirSync(project.dir);
  for (const end = Date.now() + 20_000; !project.read(name) && Date.now() < end;);
  expect(Number(project.read(name))).toBeGreaterThan(0);
  rmSync(project.path(name));
  expect(() => held.check()).toThrow('taken over');
  held.release();
});
