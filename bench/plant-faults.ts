// Plants faults, one at a time, in a copy of the compiler, and checks that the compiler's tests catch each.
// Arguments choose faults by file name or by number.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { FAULTS } from './faults.ts';

const COPIED = [
  'src',
  'test/engine/compiler',
  'test/support',
  'package.json',
  'peggy-plugin.js',
  'tsconfig.json',
  'vitest.config.js',
];
const MILLISECONDS = 120_000;

const wanted = process.argv.slice(2);
const faults = Object.entries(FAULTS)
  .flatMap(([file, edits]) =>
    edits.map(([right, wrong, likely = 'generated-programs']) => ({ file, right, wrong, likely })),
  )
  .map((fault, index) => ({ ...fault, number: String(index + 1) }))
  .filter(({ file, number }) => wanted.length === 0 || wanted.includes(file) || wanted.includes(number));

const copy = mkdtempSync(join(tmpdir(), 'stepsweep-faults-'));
const pathOf = (file: string) => join(copy, 'src/engine/compiler', file);

/** The first test file that fails, if any does. The `likely` one is tried before the rest. */
function firstFailure(likely?: string): string | undefined {
  for (const stage of likely ? [[likely], ['--exclude', `**/${likely}*`]] : [[]]) {
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [
        'node_modules/vitest/vitest.mjs',
        'run',
        '--project=unit',
        '--bail=1',
        '--pool=threads',
        '--maxWorkers=1',
        '--no-isolate',
        '--experimental.fsModuleCache',
        `--experimental.fsModuleCachePath=${join(copy, 'cache')}`,
        ...stage,
      ],
      {
        cwd: copy,
        encoding: 'utf8',
        timeout: MILLISECONDS,
        killSignal: 'SIGKILL',
        maxBuffer: Infinity,
        env: { ...process.env, NO_COLOR: '1' },
      },
    );
    if (status === 0) continue;
    const file = /FAIL .*\/([\w-]+\.test\.ts) >/.exec(stderr)?.[1];
    if (!file) throw new Error(`the tests did not run to a verdict:\n${stdout}${stderr}`);
    return file;
  }
  return undefined;
}

try {
  for (const path of COPIED) cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  const planted = faults.map((fault) => {
    const source = readFileSync(pathOf(fault.file), 'utf8');
    const faulty = source.replace(fault.right, () => fault.wrong);
    transformSync(faulty, { loader: 'ts', sourcefile: `fault ${fault.number}` });
    return { ...fault, source, faulty };
  });
  const stale = planted.filter(({ source, right }) => source.split(right).length !== 2);
  if (stale.length > 0)
    throw new Error(
      `these texts must occur exactly once:\n${stale.map(({ file, right }) => `${file}: ${right}`).join('\n')}`,
    );
  const broken = firstFailure();
  if (broken) throw new Error(`${broken} fails without any fault`);

  let caught = 0;
  for (const { number, file, right, wrong, likely, source, faulty } of planted) {
    writeFileSync(pathOf(file), faulty);
    const failure = firstFailure(likely);
    writeFileSync(pathOf(file), source);
    if (failure) caught++;
    console.log(`${number} ${file}: ${failure ? `caught by ${failure}` : `MISSED ${right} → ${wrong}`}`);
  }
  console.log(`${caught} of ${faults.length} faults caught`);
  process.exitCode = caught === faults.length ? 0 : 1;
} finally {
  rmSync(copy, { recursive: true });
}
