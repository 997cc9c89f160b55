import { chmodSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { audit, merge, sweep } from 'stepsweep';
import { afterEach, expect, test, vi } from 'vitest';
import { Project } from '../support/project.ts';

afterEach(() => vi.unstubAllEnvs());

const CONTROL = { suite: 'p4-control', length: 3, maxRecords: 500 };
/** Large enough for native code to repay its build. */
const LARGE = { suite: 'condition-1', length: 6, threads: 2 };

test('a digest is the same on all three engines, and across shards that mix them', async () => {
  const project = new Project();
  const digests = new Set();
  for (const engine of ['native', 'lanes', 'scalar'] as const) {
    const { digest, suites } = await sweep({ ...CONTROL, engine, out: project.path(engine) });
    expect(suites[0].engine).toBe(engine);
    digests.add(digest);
  }
  const runs = [project.path('first'), project.path('second')];
  await sweep({ ...CONTROL, engine: 'native', out: runs[0], shard: { index: 0, count: 2 } });
  await sweep({ ...CONTROL, engine: 'lanes', out: runs[1], shard: { index: 1, count: 2 } });
  const merged = await merge({ runs, out: project.path('merged') });
  expect(merged.suites[0].engine).toBe('lanes+native');
  expect([...digests]).toEqual([merged.digest]);
  const audited = await audit({ target: project.path('scalar'), full: true, engine: 'native' });
  expect(JSON.stringify(audited)).toContain('recomputed on the native engine');
});

test('the default builds native code for a large job, leaves no file behind, and otherwise runs on lanes', async () => {
  const temporary = new Project().path('temporary');
  mkdirSync(temporary);
  vi.stubEnv('TMPDIR', temporary);
  const native = await sweep(LARGE);
  expect(native.suites[0].engine).toBe('native');
  expect(readdirSync(temporary)).toEqual([]);
  vi.stubEnv('CC', 'no-such-compiler');
  expect(await sweep(LARGE)).toMatchObject({ digest: native.digest, suites: [{ engine: 'lanes' }] });
});

test.each([
  ['is missing', 'exit 127', 'does not run as a C compiler'],
  [
    'fails',
    'echo "#define __GNUC__ 12"; case "$*" in *-shared*) echo "no linker" >&2; exit 1;; esac',
    'no linker',
  ],
  [
    'builds what cannot be loaded',
    'echo "#define __GNUC__ 12"; case "$*" in *-shared*) for last; do :; done; echo > "$last";; esac',
    'kernel.node',
  ],
])('asking for native is bad usage where the compiler %s', async (_, script, cause) => {
  const compiler = new Project().path('compiler');
  writeFileSync(compiler, `#!/bin/sh\n${script}\n`);
  chmodSync(compiler, 0o755);
  vi.stubEnv('CC', compiler);
  await expect(sweep({ ...CONTROL, engine: 'native' })).rejects.toMatchObject({
    status: 2,
    message: expect.stringContaining(cause),
  });
});
