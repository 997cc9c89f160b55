import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import * as library from 'stepsweep';
import { frames, oneScene, ratings, rollouts, sentences, traces } from './inputs.ts';
import { compare, count, heading, row, scratch, seconds, SIDE_BY_SIDE, stepsweep } from './measure.ts';

/** Each command on a small input, a large one, and one ten times that. */
export async function annotations(): Promise<void> {
  heading('Annotations', ...SIDE_BY_SIDE);
  const each = async (
    sizes: readonly number[],
    unit: string,
    command: string,
    make: (size: number) => string,
    call: (file: string) => unknown,
  ) => {
    for (const size of sizes) {
      const file = make(size);
      await compare(`\`${command}\`, ${count(size)} ${unit}`, `${command} ${file} --json`, () => call(file));
    }
  };
  await each([100, 100_000, 1_000_000], 'framed events', 'check', frames, (file) => library.check({ file }));
  await each([1000, 10_000], 'obligations in a scene', 'check', oneScene, (file) => library.check({ file }));
  await each([100, 100_000, 1_000_000], 'sentences', 'check', sentences, (file) => library.check({ file }));
  await each([100, 10_000, 100_000], 'sentences', 'extract', sentences, (file) => library.extract({ file }));
  await each([100, 10_000, 100_000], 'sentences', 'sample', sentences, (file) => library.sample({ file }));
  await each([30, 10_000, 100_000], 'items', 'agreement', ratings, (file) => library.agreement({ file }));
  for (const scenes of [10, 1000, 10_000]) {
    const [file, ego] = [sentences(scenes * 5), traces(scenes)];
    await compare(
      `\`motion\`, ${count(scenes)} scenes of 20 s at 50 Hz`,
      `motion ${file} --ego ${ego} --json`,
      () => library.motion({ file, ego }),
    );
  }
}

export async function modelOutputs(): Promise<void> {
  heading("A model's outputs", ...SIDE_BY_SIDE);
  for (const size of [100, 100_000, 1_000_000]) {
    const file = rollouts(size);
    await compare(
      `\`motion\`, ${count(size)} rollouts of 65 poses`,
      `motion ${file} --rows keep.parquet`,
      () => library.motion({ file, rows: true }),
    );
  }
}

export async function page(): Promise<void> {
  heading('The page, in Chromium', 'scenes', 'written in', 'opens in');
  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
  for (const scenes of [10_000, 100_000]) {
    const written = stepsweep(`check ${sentences(scenes * 5)} --html report.html`, [0, 1]);
    const tab = await browser.newPage();
    const started = performance.now();
    await tab.goto(`file://${join(scratch, 'report.html')}`);
    await tab.locator('article').first().waitFor();
    row(count(scenes), seconds(written), seconds({ seconds: (performance.now() - started) / 1000 }));
  }
  await browser.close();
}
