import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { packagedText, Project } from '../support/project.ts';

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
afterAll(() => browser.close());

const examples = {
  'labels.csv': packagedText('examples/labels.csv'),
  'speed.csv': packagedText('examples/speed.csv'),
};

/** `troubles` gathers errors, and requests for anything but the page. */
async function open(files, words, width = 1200) {
  const project = new Project(files);
  project.run(`${words} --html report.html`);
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.url().endsWith('report.html') || troubles.push(request.url()));
  await page.goto(`file://${project.path('report.html')}`);
  return { page, troubles, ids: () => page.locator('h2 bdi').allTextContents() };
}

test('scenes come worst first, and can be filtered and searched', async () => {
  const { page, troubles, ids } = await open(examples, 'check labels.csv');
  expect((await ids()).slice(0, 3)).toEqual(['school-street', 'market-square', 'ring-road']);
  const first = page.locator('article').first();
  expect(await first.locator('.event mark.unmet').allTextContents()).toEqual([
    'the children are still in the crosswalk',
  ]);
  expect(await first.locator('.lane tspan').allTextContents()).toEqual(['●', '○', '■', '✕']);
  await page.locator('.filter.consistent').click();
  expect(await ids()).toEqual(['depot-exit', 'bus-lane', 'hill-road']);
  await page.getByRole('searchbox').fill('BARRIER');
  expect([await ids(), troubles]).toEqual([['depot-exit'], []]);
});

test('each scene has a speed plot, and fits a phone', async () => {
  const { page, troubles } = await open(examples, 'motion labels.csv --ego speed.csv', 360);
  expect([
    await page.locator('.plot').count(),
    await page.locator('.moment').count(),
    await page.locator('.onset').count(),
  ]).toEqual([6, 14, 11]);
  expect([await page.evaluate('document.documentElement.scrollWidth'), troubles]).toEqual([360, []]);
});

test('markup stays text', async () => {
  const markup = '</script><!--<script><img src=x onerror="console.log(1)"><b id=planted>$&';
  const rows = [`Stop for the bus ${markup}`, 'Go.'].map((cot) => ({ clip_id: markup, cot }));
  const { page, troubles, ids } = await open({ 'in.json': rows }, 'check in.json');
  expect([await ids(), await page.locator('img, #planted').count(), troubles]).toEqual([[markup], 0, []]);
  expect(await page.locator('.event').first().textContent()).toContain(markup);
});

test('a long list is shown a batch at a time, and searched whole', async () => {
  const rows = Array.from({ length: 500 }, (_, index) => ({ clip_id: `clip-${index}.`, cot: 'Keep lane.' }));
  const { page, ids } = await open({ 'in.json': rows }, 'check in.json');
  await page.getByText('Show more').click();
  expect(await ids()).toHaveLength(100);
  await page.getByRole('searchbox').fill('clip-499.');
  expect(await ids()).toEqual(['clip-499.']);
});
