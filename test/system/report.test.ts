import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import { packagedText, Project } from '../support/project.ts';

const browser = await chromium.launch({
  executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
});
afterAll(() => browser.close());

const examples = Object.fromEntries(
  ['labels.csv', 'speed.csv', 'rollouts.jsonl'].map((name) => [name, packagedText(`examples/${name}`)]),
);

/** Each visit is a new reviewer's browser. `troubles` gathers errors, and requests for anything but the page. */
async function visit(project, { width = 1200, address = '' } = {}) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.url().includes('report.html') || troubles.push(request.url()));
  await page.goto(`file://${project.path('report.html')}${address}`);
  const texts = (selector) => page.locator(selector).allTextContents();
  return { project, page, troubles, texts, ids: () => texts('h2 bdi') };
}

function open(files, words, options) {
  const project = new Project(files);
  project.run(`${words.replaceAll('$HERE', project.path(''))} --html report.html`);
  return visit(project, options);
}

const clips = (count, cot) =>
  Array.from({ length: count }, (_, index) => ({ clip_id: `clip-${index}.`, cot }));
const traceOf = (times, speedAt, clip = 'a') => times.map((time) => `${clip},${time},${speedAt(time)}`);
const range = (from, to, step = 0.1) =>
  Array.from({ length: Math.round((to - from) / step) + 1 }, (_, index) =>
    Number((from + index * step).toFixed(2)),
  );
const moving = (labels, samples, options = '') =>
  open(
    {
      'a.csv': ['clip_id,time_s,cot', ...labels].join('\n'),
      'ego.csv': ['clip_id,time_s,speed_mps', ...samples].join('\n'),
    },
    `motion a.csv --ego ego.csv${options}`,
  );

/** Reads a chart as a person does: by the ticks of its axes. */
async function reading(chart) {
  const scaleOf = async (axis, coordinate) => {
    const ticks = await chart.locator(`.axis.${axis} .tick`).evaluateAll((all) =>
      all.map((tick) => [
        tick
          .getAttribute('transform')
          .match(/-?[\d.]+/g)
          .map(Number),
        Number(tick.textContent.replace(',', '')),
      ]),
    );
    const [[from, least], [to, most]] = [ticks[0], ticks.at(-1)];
    return (pixel) =>
      least + ((pixel - from[coordinate]) * (most - least)) / (to[coordinate] - from[coordinate]);
  };
  const [seconds, speed] = [await scaleOf('x', 0), await scaleOf('y', 1)];
  const values = (selector, name) =>
    chart.locator(selector).evaluateAll((all, name) => all.map((node) => node.getAttribute(name)), name);
  return {
    times: async (selector, name) => (await values(selector, name)).map((pixel) => seconds(Number(pixel))),
    lines: (await values('polyline', 'points')).map((points) =>
      points
        .split(' ')
        .map((point) => point.split(',').map(Number))
        .map(([x, y]) => [seconds(x), speed(y)]),
    ),
  };
}
const near = (value) => expect.closeTo(value, 1);

test('a review goes from the first flag to agreement', async () => {
  const { project, page, troubles, texts } = await open(examples, 'motion rollouts.jsonl');
  const save = async (page, name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save CSV').click()]);
    await download.saveAs(project.path(name));
  };
  await page.getByLabel('Your name').fill('first');
  await page.getByLabel('Your name').press('Enter');
  for (const key of 'jn') await page.keyboard.press(key);
  await page.keyboard.type('=1+1, "wrong" way');
  for (const key of ['Enter', 'r', 'r', 'w']) await page.keyboard.press(key);
  await page.reload();
  const progress = ['3 of 3 flags decided; 67% confirmed (2 right, 1 wrong)'];
  expect(await texts('.progress')).toEqual(progress);
  await save(page, 'first.csv');
  expect(project.read('first.csv')).toContain(`first,right,"'=1+1, ""wrong"" way"`);

  const second = await visit(project);
  for (const choice of await second.page.getByText('Flag is right').all()) await choice.click();
  await save(second.page, 'second.csv');
  const figures = JSON.parse(project.run('agreement first.csv second.csv --json').stdout);
  expect(figures).toMatchObject({
    items: 3,
    disputed: 1,
    raters: { first: { right: 2, wrong: 1 }, second: { right: 3 } },
  });

  const third = await visit(project);
  await third.page.locator('[type=file]').setInputFiles(project.path('first.csv'));
  await expect.poll(() => third.texts('.progress')).toEqual(progress);
  expect(await third.page.getByLabel('Note').first().inputValue()).toBe('=1+1, "wrong" way');

  // Loading asks before it replaces a decision, and a dialog that is not answered is a no.
  await second.page.locator('[type=file]').setInputFiles(project.path('first.csv'));
  await expect.poll(() => second.texts('[role=alert]')).toEqual(['first.csv: nothing was loaded.']);
  const load = (text) =>
    third.page
      .locator('[type=file]')
      .setInputFiles({ name: 'x.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  await load('My review\n\nItem;Label\nred-light e0: did not do as it said;perhaps');
  await expect
    .poll(() => third.texts('[role=alert]'))
    .toEqual(['x.csv was not loaded: row 4: "perhaps" is neither right nor wrong.']);
  expect(troubles).toEqual([]);
});

test('filters combine across kinds, and the address holds them, the search and the scene', async () => {
  const { project, page, ids, texts } = await open(examples, 'check labels.csv');
  expect((await ids()).slice(0, 3)).toEqual(['school-street', 'market-square', 'ring-road']);
  expect(await texts('article:first-child .lane tspan')).toEqual(['●', '○', '■', '✕']);
  await page.getByLabel('text consistent').check();
  await page.getByLabel('went while still unmet').check();
  expect(await ids()).toEqual(['school-street', 'depot-exit', 'bus-lane', 'hill-road']);
  await page.getByRole('checkbox', { name: 'undecided' }).check();
  expect(await ids()).toEqual(['school-street']);
  await page.goBack();
  await page.getByRole('searchbox').fill('BARRIER');
  expect([await ids(), await texts('.match')]).toEqual([['depot-exit'], ['barrier', 'barrier']]);
  expect(await (await visit(project, { address: new URL(page.url()).hash })).ids()).toEqual(['depot-exit']);
  await page.getByText('Clear filters').click();
  expect(await ids()).toHaveLength(6);
});

test('after Back, the search box and the list agree', async () => {
  const { page, ids } = await open(examples, 'check labels.csv');
  const state = async () => [await page.getByRole('searchbox').inputValue(), (await ids()).length];
  await page.getByRole('searchbox').pressSequentially('barrier');
  await page.goto('about:blank');
  await page.goBack();
  expect(await state()).toEqual(['barrier', 1]);
  await page.goBack();
  expect(await state()).toEqual(['', 6]);
});

test('search ignores quote style and normal form, and marks across phrases', async () => {
  const rows = [
    { clip_id: 'a', cot: 'Stop for the cafe\u0301’s van, then go.' },
    { clip_id: 'b', cot: 'Go.' },
  ];
  const { page, ids, texts } = await open({ 'in.json': rows }, 'check in.json');
  await page.getByRole('searchbox').fill("CAFÉ's van,");
  expect([await ids(), (await texts('.event .match')).join('')]).toEqual([['a'], 'cafe\u0301’svan,']);
});

test('a scene far down a long list opens by its address, and printing gives every scene whole', async () => {
  const { project, page, ids } = await open(
    { 'in.json': clips(160, 'Stop for the bus. Go.') },
    'check in.json',
    { address: '#scene=clip-157.' },
  );
  expect((await page.locator('article', { hasText: 'clip-157.' }).boundingBox()).y).toBeLessThan(400);
  await page.getByText('Show earlier').click();
  expect(await ids()).toHaveLength(60);
  await page.pdf({ path: project.path('all.pdf') });
  const sheets = execFileSync('pdftotext', [project.path('all.pdf'), '-'], { encoding: 'utf8' }).split('\f');
  const counts = (pattern) => sheets.map((sheet) => sheet.match(pattern)?.length ?? 0);
  expect(counts(/clip-\d+/g).reduce((a, b) => a + b)).toBe(160);
  expect(counts(/Had to wait/g)).toEqual(counts(/clip-\d+/g));
});

test('by the first clock, a repeat has the onset and the deadline of the first sentence', async () => {
  const labels = ['a,2,Slow down for the bus.', 'a,3,Slow down for the bus.'];
  const { page } = await moving(
    labels,
    traceOf(range(0, 10), (time) => 10 - Math.max(0, time - 4)),
    ' --clock first',
  );
  const { times } = await reading(page.locator('.plot > svg'));
  expect(await times('.onset', 'cx')).toEqual([near(3.9), near(3.9)]);
  expect(await page.locator('.deadline title').allTextContents()).toEqual([
    'deadline of e0: 5 s',
    'deadline of e1: 5 s',
  ]);
});

test('a brief stop in a long trace is drawn', async () => {
  const { page } = await moving(
    ['a,1,Keep speed.'],
    traceOf(range(0, 1200), (time) => Math.min(10, 5 * Math.abs(time - 603))),
  );
  const { lines } = await reading(page.locator('.plot > svg').first());
  expect(Math.min(...lines.flat().map(([, speed]) => speed))).toBeLessThan(0.2);
});

test('a gap is left blank, and the plot, the timeline and the sentences share a clock', async () => {
  const UNIX = 1_531_883_530;
  const samples = traceOf([...range(UNIX, UNIX + 5), ...range(UNIX + 13.5, UNIX + 20)], (time) =>
    time < UNIX + 6 ? 10 : 0,
  );
  const { page, texts } = await moving([`a,${UNIX + 2},Stop for the bus.`, `a,${UNIX + 15},Go.`], samples);
  const { lines, times } = await reading(page.locator('.plot > svg'));
  expect(lines.map((line) => [line[0][0], line.at(-1)[0]])).toEqual([
    [near(0), near(5)],
    [near(13.5), near(20)],
  ]);
  expect([await texts('.when'), await times('line.moment', 'x1')]).toEqual([
    ['e0 2.0 s', 'e1 15.0 s'],
    [near(2), near(15)],
  ]);
  const middles = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all.map((node) =>
          Math.round(node.getBoundingClientRect().x + node.getBoundingClientRect().width / 2),
        ),
      );
  expect(await middles('.lane .symbol')).toEqual(
    (await middles('line.moment')).map((x) => expect.closeTo(x, -0.6)),
  );
});

test('the car that failed to stop comes first, marked, and wears no green', async () => {
  const names = range(0, 59, 1).map((index) => `c${index}`);
  const { ids, texts } = await moving(
    names.map((name) => `${name},1,Stop for the red light.`),
    names.flatMap((name) =>
      traceOf(range(0, 8, 0.25), (time) => (name === 'c59' ? 9 : Math.max(0, 9 - 2 * time)), name),
    ),
  );
  expect([(await ids())[0], await texts('.label.mismatch')]).toEqual(['c59', ['e0']]);
  expect(await texts('article:first-child .badge')).toEqual(['did not do as it said', 'no reaction in time']);
});

test('what was not understood says so and can be found, and no folder is named', async () => {
  const rows = [
    ...clips(4, 'Keep lane.'),
    { clip_id: 'clip-1.', cot: 'Blue skies.' },
    { clip_id: 'silent', cot: 'Nice day.' },
    { clip_id: 'bad', cot: 7 },
  ];
  const { project, page, ids, texts } = await open({ 'in.json': rows }, 'check $HERE/in.json');
  expect((await ids()).slice(0, 2)).toEqual(['silent', 'clip-1.']);
  expect(await texts('article:nth-child(2) :is(.badge, .event.unread .reading)')).toEqual([
    'a sentence not understood',
    'not understood',
  ]);
  await page.getByLabel('no verdict').check();
  expect([await ids(), await texts('.event bdi')]).toEqual([['silent'], ['Nice day.']]);
  expect(await texts('.omissions p')).toEqual([expect.stringMatching(/^Bad input: in\.json, /)]);
  expect(project.read('report.html')).not.toContain(project.path(''));
});

test('charts fit a phone, and their labels do not collide', async () => {
  const labels = range(5, 6).map((time) => `a,${time},Slow down.`);
  const { project } = await moving(
    labels,
    traceOf(range(0, 20), () => 5),
  );
  const { page, troubles } = await visit(project, { width: 360 });
  const boxes = await page
    .locator('.label')
    .evaluateAll((all) => all.map((node) => node.getBoundingClientRect().toJSON()));
  const collide = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  expect([boxes.length > 1, boxes.some((a) => boxes.some((b) => collide(a, b)))]).toEqual([true, false]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  expect(troubles).toEqual([]);
});

test('markup stays text', async () => {
  const markup = '</script><!--<script><img src=x onerror="console.log(1)"><b id=planted>$&';
  const rows = [`Stop for the bus ${markup}`, 'Go.'].map((cot) => ({ clip_id: markup, cot }));
  const { page, troubles, ids } = await open({ 'in.json': rows }, 'check in.json');
  expect([await ids(), await page.locator('img, #planted').count(), troubles]).toEqual([[markup], 0, []]);
  expect(await page.locator('.event').first().textContent()).toContain(markup);
});

test('a page that cannot hold every scene keeps the worst, and says what it left out', async () => {
  const rows = [
    ...clips(2500, `Keep lane${' now'.repeat(2000)}.`),
    { clip_id: 'last', cot: 'Stop for the bus. Go.' },
  ];
  const { project, ids, texts } = await open({ 'in.json': rows }, 'check in.json');
  const [[, shown], [, left]] = [
    /^([\d,]+) of/.exec(await texts('.status')),
    /(\d+) scenes had to be left out: \d+ "text consistent"/.exec(await texts('.omissions')),
  ];
  expect([(await ids())[0], Number(shown.replace(',', '')) + Number(left)]).toEqual(['last', 2501]);
  expect(statSync(project.path('report.html')).size).toBeLessThan(20e6);
});

test('Firefox draws the page, and stores a decision', async () => {
  const project = new Project(examples);
  project.run('motion rollouts.jsonl --html report.html');
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: execFileSync('which', ['firefox-esr'], { encoding: 'utf8' }).trim(),
  });
  try {
    const page = await firefox.newPage();
    await page.goto(`file://${project.path('report.html')}`);
    for (const key of 'jr') await page.keyboard.press(key);
    await page.reload();
    expect(
      await page.evaluate(
        "[document.querySelectorAll('polyline.path').length, document.querySelector('.progress').textContent]",
      ),
    ).toEqual([5, '1 of 3 flags decided; 100% confirmed (1 right, 0 wrong)']);
  } finally {
    await firefox.close();
  }
});
