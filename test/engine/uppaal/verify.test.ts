import { verify } from 'stepsweep';
import { expect, test } from 'vitest';
import { packaged } from '../../../src/base/package.ts';
import { readObserver } from '../../../src/engine/uppaal/observer.ts';
import { answerQueries, readQueries } from '../../../src/engine/uppaal/verify.ts';

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const edge = (to, guard, update = '') =>
  `<transition><source ref="run"/><target ref="${to}"/><label kind="guard">${escape(guard)}</label>
   <label kind="assignment">${escape(update)}</label></transition>`;

function answer(declarations, edges, queries, run = '<committed/>') {
  const text = `<nta><declaration>${escape(declarations)}</declaration><template><name>P</name>
    <location id="run"><name>Run</name>${run}</location><location id="done"><name>Done</name></location>
    <init ref="run"/>${edges}</template><system>system P;</system></nta>`;
  return answerQueries(readObserver('model.xml', text), readQueries('queries.q', queries));
}

const valueOf = (expression, declarations = '') =>
  answer(`int x; ${declarations}`, edge('done', '', `x = (${expression})`), 'A<> P.Done').final.x;

test.each([
  ['not 2 == 1', 0],
  ['false imply true or false', 1],
  ['true or false imply false', 0],
  ['5 == true', 0],
  ['1 + 2 << 1', 6],
  ['3 <? 1 + 1 >? 0', 2],
  ['1 | 2 ^ 3 & 1', 3],
  ['-7 / 2', -3],
  ['-7 % 2', -1],
  ['0 ? 1 : 0 ? 2 : 3', 3],
  ['sum (i : int[1,3]) i + 1', 9],
  ['forall (i : int[0,2]) exists (j : int[0,2]) i + j == 2', 1],
])('%s is %i', (expression, value) => expect(valueOf(expression)).toBe(value));

test.each([
  ['arrays are copied', 'int a[2]; void g(int b[2]) { b[0] = 1; } int f() { g(a); return a[0]; }', 0],
  ['references are not', 'int a[2]; void g(int &b) { b = 4; } int f() { g(a[1]); return a[1]; }', 4],
  [
    'structs are values',
    'typedef struct { int n; bool b; } S; S s = {2, true}; int f() { S t = s; t.n++; return s.n * t.n; }',
    6,
  ],
  [
    'every loop runs',
    'int f() { int n, i; while (n < 2) n++; do n += 2; while (false); for (i = 0; i < 3; i++) n++; for (j : int[1,2]) n += j; return n; }',
    10,
  ],
])('%s', (_, declarations, value) => expect(valueOf('f()', declarations)).toBe(value));

test.each([
  ['32767 + 1', '', /model.xml.*32768/],
  ['a[2]', 'int a[2];', /model.xml.*index/],
  ['1 / x', '', /model.xml.*zero/],
  ['f(3)', 'int f(int[0,2] n) { return n; }', /model.xml.*3/],
  ['y', '', /model.xml.*y/],
  ['1', 'clock c;', /not an observer: it has clocks/],
  ['1', 'chan c;', /not an observer: it has channels/],
])('%s with %j is an error', (expression, declarations, message) =>
  expect(() => valueOf(expression, declarations)).toThrow(message),
);

const COUNTING = edge('run', 'n < 3', 'n++') + edge('done', 'n == 3');

test('the path ends at the first violation', () => {
  const { ok, queries, path } = answer(
    'int n;',
    COUNTING,
    'A[] n < 2\nE<> n == 3\nA[] not deadlock\nA<> P.Done',
  );
  expect([ok, ...queries.map(({ satisfied }) => satisfied)]).toEqual([false, false, true, false, true]);
  expect(path.map(({ changes }) => changes.n)).toEqual([0, 1, 2]);
});

test.each([
  ['idling', COUNTING, ''],
  ['deadlock', edge('run', 'n < 3', 'n++'), '<committed/>'],
  ['a loop', edge('run', '', 'n = 1 - n'), '<committed/>'],
])('A<> is escaped by %s', (escape, edges, run) =>
  expect(answer('int n;', edges, 'A<> P.Done', run).queries[0]).toMatchObject({ satisfied: false, escape }),
);

test('a choice of transitions is refused', () =>
  expect(() => answer('', edge('run', '') + edge('done', ''), 'A<> P.Done')).toThrow('not deterministic'));

test.each([
  ['condition', [false, false, true, false, true]],
  ['boundary', [false, true, true, true, false]],
])("the %s observer in another style answers its own file's queries", (name, answers) => {
  const { queries } = verify({ model: packaged(`test/fixtures/${name}-by-hand.xml`) });
  expect(queries.map(({ satisfied }) => satisfied)).toEqual(answers);
});

test.each([
  ['void __ON_CONSTRUCT__() {}', 'special function __ON_CONSTRUCT__'],
  ['void __ON_END__() {}', 'special function __ON_END__'],
  ['after_update { x = 1 }', 'after_update declarations'],
  ['import "lib.so" { int f(); };', 'import declarations'],
  ['int f() { return fint(1); }', 'built-in function fint'],
  ['typedef const int C; typedef C D; D d = 1; void f() { d = 2; }', /constant|read-only/],
])('%s is refused by name', (declarations, cause) => expect(() => valueOf('0', declarations)).toThrow(cause));

test('a typedef keeps its const', () =>
  expect(valueOf('row[2]', 'typedef const int C; typedef C D; D n = 3; int row[n] = {4, 5, 6};')).toBe(6));

test('an assertion is checked', () => {
  const guarded = 'int half(int n) { assert(n % 2 == 0); return n / 2; }';
  expect(valueOf('half(8)', guarded)).toBe(4);
  expect(() => valueOf('half(7)', guarded)).toThrow('an assertion failed');
});

test("a query calls the process's functions, beside a Gantt chart", () => {
  const text = `<nta><template><name>T</name><declaration>int n = 2; int times(int k) { return n * k; }</declaration>
    <location id="a"/><init ref="a"/></template>
    <system>Q = T(); system Q; progress { Q.n; } gantt { Row: true -> 2; /* } */ }</system></nta>`;
  const queries = readQueries('queries.q', 'A[] Q.times(3) == 6\nA[] Q.times(3) == 5');
  expect(answerQueries(readObserver('model.xml', text), queries).queries).toMatchObject([
    { satisfied: true },
    { satisfied: false },
  ]);
});

test('a query that is not supported leaves the others answered, and is no success', () =>
  expect(answer('', edge('done', ''), 'E[] true\nA<> P.Done')).toMatchObject({
    ok: false,
    queries: [{ query: 'A<> P.Done', satisfied: true }],
    unanswered: [{ query: 'E[] true', cause: expect.stringContaining('queries.q:1') }],
  }));
