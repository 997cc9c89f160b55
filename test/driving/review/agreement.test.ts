import { agreement } from 'stepsweep';
import { expect, test } from 'vitest';
import { Project } from '../../support/project.ts';

const of = (text, options = {}) => agreement({ file: new Project().write('ratings.csv', text), ...options });
const wide = (items) =>
  [
    ['item', ...[...items[0]].map((_, rater) => `r${rater}`)],
    ...items.map((labels, item) => [item, ...labels]),
  ].join('\n');
const long = (items, header) =>
  [
    header,
    ...items.flatMap((labels, item) => [...labels].map((label, rater) => `${item},r${rater},${label}`)),
  ].join('\n');
const times = (counts) => Object.entries(counts).flatMap(([labels, count]) => new Array(count).fill(labels));
const TEXTBOOK =
  '0 0 0 0 14, 0 2 6 4 2, 0 0 3 5 6, 0 3 9 2 0, 2 2 8 1 1, 7 7 0 0 0, 3 2 6 3 0, 2 5 3 2 2, 6 5 2 1 0, 0 2 2 3 7'
    .split(', ')
    .map((row) =>
      row
        .split(' ')
        .map((count, label) => 'abcde'[label].repeat(count))
        .join(''),
    );

test.each([
  // The totals and the agreeing pairs of the paper's Tables 19 and 20.
  [times({ aaaa: 11, aaab: 8, aaac: 1, aabb: 4, abbb: 2, bbbb: 1 }), [81, 26, 1], 113, '0.203', '0.627'],
  [
    times({
      aaaa: 3,
      aaab: 1,
      aaac: 5,
      aaae: 4,
      aabc: 1,
      aabe: 1,
      aace: 2,
      aaee: 2,
      abbb: 1,
      abbc: 2,
      abee: 2,
      acce: 1,
      acee: 1,
      adee: 1,
    }),
    [62, 20, 13, 12, 1],
    66,
    '0.027',
    '0.301',
  ],
])("the paper's coefficients: %#", (items, totals, pairs, kappa, ac1) => {
  const { categories, pairwise, fleissKappa, gwetAc1 } = of(wide(items));
  expect([Object.values(categories).sort((a, b) => b - a), Math.round(pairwise * 162)]).toEqual([
    totals,
    pairs,
  ]);
  expect([fleissKappa.toFixed(3), gwetAc1.toFixed(3)]).toEqual([kappa, ac1]);
});

test.each([
  wide(TEXTBOOK),
  long(TEXTBOOK, 'item,rater,label'),
  long(TEXTBOOK, 'what,who,said'),
  `\ufeffRound 2, all raters\r\n\r\n${wide(TEXTBOOK).replaceAll(',', ';').replace(';e;', '; E ;').replaceAll('\n', '\r\n')}\r\n;;`,
])('the textbook example, in layout %#', (text) => {
  const { fleissKappa, items, disputed } = of(text);
  expect([fleissKappa.toFixed(3), items, disputed]).toEqual(['0.210', 10, 9]);
});

test('each item counts with the ratings that it has', () => {
  // Agreement is (1 + 1/3) / 2. The shares of a are 1, 1/3 and 0, so chance is (4/9)² + (5/9)².
  const { fleissKappa, missing, raters } = of('item,x,y,z\n1,a,a,\n2,a,b,b\n3,NA,b,', { missing: ['NA'] });
  expect(fleissKappa).toBeCloseTo((2 / 3 - 41 / 81) / (40 / 81));
  expect([missing, raters]).toEqual([3, { x: { a: 2 }, y: { a: 1, b: 2 }, z: { b: 1 } }]);
});

test.each(['NaN', '<NA>', 'NULL', '#N/A'])('%s is an empty cell, as software writes one', (empty) =>
  expect(of(`item,x,y,z\n1,a,a,${empty}\n2,b,b,b`)).toMatchObject({ fleissKappa: 1, missing: 1 }),
);

test('"N/A" may be an answer, and the note on it names the option', () =>
  expect(of('item,x,y\n1,a,a\n2,a,N/A')).toMatchObject({
    categories: { a: 3, 'N/A': 1 },
    notes: [expect.stringContaining('name it with `missing`')],
  }));

test('1 and 1.0 are one label', () => expect(of('item,x,y\n1,1,1.0\n2,0,0.0').fleissKappa).toBe(1));

test('a single category has no κ', () => {
  expect(of(wide(['aa', 'aa']))).toMatchObject({
    fleissKappa: null,
    gwetAc1: null,
    pairwise: 1,
    notes: [expect.stringContaining('single category')],
  });
  expect(of(wide(['aa', 'aa']), { categories: 2 }).gwetAc1).toBe(1);
});

test.each([
  ['item,x,y\n1,a,\n2,,b', 'no item has two ratings'],
  ['item,rater,label\n1,x,a\n1,x,b', 'row 3: x rates the item 1 a second time'],
  ['1,a,b,a\n2,a,b,b\n3,b,b,a', 'add a header'],
  ['x,y,z\nyes,yes,no\nno,no,no\nyes,no,yes', 'put a column of ids'],
  ['item,x\n1,a', 'at least two raters'],
])('%j is refused', (text, message) => expect(() => of(text)).toThrow(message));

// Both raters agree on every `stated`, and on one `order` of four.
const ANSWERS = [
  ['a', 'yes', 'yes', 'go', 'go'],
  ['b', 'no', 'no', 'go', 'stop'],
  ['c', 'yes', 'yes', 'stop', 'go'],
  ['d', 'no', 'no', 'stop', 'go'],
];
const sheet = (header, rowsOf) => [header, ...ANSWERS.flatMap((answers) => rowsOf(...answers))].join('\n');
const byRater = (item, s1, s2, o1, o2) => [`${item},ann,${s1},${o1}`, `${item},bo,${s2},${o2}`];
const inOneRow = (...answers) => answers.join();

test.each([
  ['item,rater,stated,order', byRater],
  ['what,who,stated,order', byRater],
  [',clip,annotator,stated,order,timestamp', (...answers) => byRater(...answers).map((row) => `0,${row},9`)],
  [
    'item,rater,question,answer',
    (item, ...labels) =>
      ['ann,stated', 'bo,stated', 'ann,order', 'bo,order'].map((pair, at) => `${item},${pair},${labels[at]}`),
  ],
  [
    'item,question,ann,bo',
    (item, s1, s2, o1, o2) => [`${item},stated,${s1},${s2}`, `${item},order,${o1},${o2}`],
  ],
  ['item,stated_ann,stated_bo,order_ann,order_bo', inOneRow],
  ['item,Rater 1: stated,Rater 2: stated,Rater 1: order,Rater 2: order', inOneRow],
  ['item,stated_rater_1,stated_rater_2,order_rater_1,order_rater_2', inOneRow],
])('each question has its figure: %s', (header, rowsOf) => {
  const { questions, pairwise } = of(sheet(header, rowsOf));
  expect(questions.map((each) => [each.question, each.pairwise, Object.keys(each.raters).length])).toEqual([
    ['stated', 1, 2],
    ['order', 0.25, 2],
  ]);
  expect(pairwise).toBe(1);
});

test('one question can be picked, and one that nobody answered is named', () => {
  const text = sheet('item,rater,stated,order,later', byRater);
  expect(of(text).skipped).toEqual([{ name: 'later', cause: 'no item has two ratings' }]);
  expect(of(text, { question: 'Order' })).toMatchObject({
    pairwise: 0.25,
    questions: [{ question: 'order' }],
  });
  expect(() => of(text, { question: 'speed' })).toThrow('it names stated, order, later');
});

test('the column called label gives the figures of the file', () =>
  expect(of(sheet('item,rater,sure,label', byRater)).pairwise).toBe(0.25));

test('questions are never pooled by a guess', () => {
  const text = 'item,ann_fast,bo_fast,ann_safe,bo_safe\n1,y,y,n,n\n2,n,n,y,y';
  expect(() => of(text)).toThrow('not which is which');
  expect(Object.keys(of(text, { layout: 'wide' }).raters)).toHaveLength(4);
});

test('a rater may have no column for a question', () => {
  const { questions } = of('item,q1_ann,q1_bo,q1_cy,q2_ann,q2_bo\n1,y,y,y,y,n\n2,n,n,n,n,y');
  expect(questions.map(({ pairwise }) => pairwise)).toEqual([1, 0]);
});

test.each([
  ['Stop.', 'stop', 1],
  ['ＧＯ', 'go', 1],
  ['5E-01', '0,5', 1],
  ['go\u200b', 'go', 1],
  ['1.1', '1.10', 0],
])('the labels %j and %j agree by %d', (one, other, pairwise) =>
  expect(of(`item;x;y\n1;${one};${other}`).pairwise).toBe(pairwise),
);
