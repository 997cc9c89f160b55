// Random step functions in the subset that the compiler supports.
import * as fc from 'fast-check';

const oneOf = (...values) => fc.constantFrom(...values);
/** A template whose holes are arbitraries. */
const code = (texts, ...holes) =>
  fc.tuple(...holes).map((values) => texts.reduce((text, next, index) => text + values[index - 1] + next));

export const { statements } = fc.letrec((tie) => {
  const [number, test, list, statement, body] = ['number', 'test', 'list', 'statement', 'statements'].map(
    tie,
  );
  const nested = (maxDepth, depthIdentifier, ...options) =>
    fc.oneof({ maxDepth, depthIdentifier }, ...options);
  const target = oneOf('s.a', 's.b', 'x', 's.inner.n', 'alias.n', 's.list[e.n % 2]');
  const jump = oneOf('', 'break;', 'continue;', 'return;');
  return {
    number: nested(
      3,
      'expression',
      oneOf(
        '0',
        '1',
        '2',
        '-1',
        'e.n',
        'e.n',
        's.a',
        's.b',
        'x',
        'index',
        's.inner.n',
        's.list.length',
        'TABLE[e.n]',
      ),
      code`(${number} ${oneOf('+', '-', '*', '&', '|', '^', '%')} ${number}) % 5`,
      code`(${test} ? ${number} : ${number})`,
      code`(${list}[${number}] ?? ${number})`,
      code`(${list}.at(${number}) || 0)`,
      code`Math.${oneOf('min', 'max')}(${number}, ...${list}, 1)`,
      code`${list}.${oneOf('indexOf', 'lastIndexOf')}(${number})`,
      code`${list}.${oneOf('findIndex', 'findLastIndex')}((x) => ${test})`,
      code`(${list}.${oneOf('find', 'findLast')}((x) => ${test}) ?? 3)`,
      code`${list}.reduce((x, item) => (x + item) % 3${oneOf('', ', 1')})`,
      oneOf(
        '(e.extra?.[0] ?? 2)',
        'e.extra[0]',
        'x++',
        '--s.b',
        'Number(e.kind === "go")',
        '(s.maybe?.n ?? 0)',
      ),
      code`clamp(${number})`,
      code`\`${oneOf('${e.kind}', 'a${x}')}\`.length`,
    ),
    test: nested(
      3,
      'expression',
      oneOf(
        "e.kind === 'go'",
        'e.extra !== null',
        's.maybe',
        "'late' in s",
        'alias === s.inner',
        'KINDS.has(e.kind)',
      ),
      code`${number} ${oneOf('<', '<=', '===', '!==', '>', '==')} ${number}`,
      code`(${test} ${oneOf('&&', '||')} ${test})`,
      code`!(${test})`,
      code`${list}.${oneOf('some', 'every')}((x) => ${test})`,
      code`${list}.includes(${number})`,
    ),
    list: nested(
      3,
      'expression',
      oneOf('s.list', 'TABLE', '(e.extra ?? [])', 'new Array(2).fill(x)', 'Object.values(s.inner)'),
      code`[${number}, ...${list}]`,
      code`${list}.filter((x) => ${test})`,
      code`${list}.map((x) => ${number})`,
      code`${list}.slice(${number}${oneOf('', ', -1', ', 2')})`,
      code`${list}.concat(${list}, 1).toReversed()`,
      code`${list}.flatMap((x) => (${test} ? [x, 1] : x)).slice(0, 3)`,
      code`${list}.with(${number}, 1)`,
      code`Array.from({ length: e.n }, (_, x) => ${number})`,
    ),
    statement: nested(
      2,
      'statement',
      code`${target} ${oneOf('=', '+=', '-=', '||=', '&&=')} ${number};`,
      code`if (${test}) { ${body} } else { ${body} }`,
      code`if (${test}) ${oneOf('return;', 'return { ...s, a: x };', "throw new Error('no');", 's.late = 1;')}`,
      code`for (let i = 0; i < e.n; i++) { ${body} if (${test}) { ${jump} } x += i; }`,
      code`for (const [i, item] of ${list}.slice(0, 2).entries()) { if (item === i) { ${jump} } ${body} }`,
      code`{ let left = e.n; while (left-- > 0) { ${body} if (${test}) { ${jump} } } }`,
      code`{ let turns = 0; do { ${statement} } while (++turns < 2 && ${test}); }`,
      code`outer: for (const i of [0, 1]) for (const j of [0, 1]) { if (${test}) ${oneOf('break', 'continue')} outer; x += i + j; }`,
      code`switch (${number}) { case 0: ${statement} case 1: ${statement} break; default: ${statement} case 2: x++; }`,
      code`s.list.${oneOf('push', 'unshift')}(${number}); if (s.list.length > 3) s.list.${oneOf('pop', 'shift')}();`,
      code`s.list.splice(${number}, ${number}${oneOf('', ', 2')}); s.list.reverse();`,
      code`s.list = ${list}.slice(0, 3);`,
      code`s.maybe ${oneOf('=', '??=')} ${test} ? ${oneOf('s.inner', '{ n: x }')} : null;`,
      code`if (${test}) alias = s.maybe ?? { ...s.inner, n: 2 };`,
      code`{ const [first = 1, ...rest] = ${list}; const { n, missing = 2 } = alias; x = first + rest.length + n * missing; }`,
      code`[s.a, s.b] = [s.b, ${number}];`,
      code`${list}.slice(0, 2).forEach((item) => { if (${test}) return; x = item; });`,
      code`{ const later = []; for (let i = 0; i < 2; i++) later.push(() => i + x); x = later[e.n % 2](); }`,
    ),
    statements: fc.array(statement, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n')),
  };
});

/** A subject whose label is a fingerprint of the whole state, so that any wrong value shows in the tally. */
export const filesFor = (body) => ({
  'events.ts': `import { array, choice, range, record, union } from 'stepsweep';
    export const events = () =>
      record({ kind: choice('go', 'stop'), n: range(0, 2), extra: union(choice(null), array(range(0, 1), 1)) });`,
  'model.ts': `const TABLE = [2, 0, 1];
    const KINDS = new Set(['stop']);
    function clamp(value: number) { if (value < 0) return 0; return value > 2 ? 2 : value; }
    export const initial = () => ({ a: 0, b: 1, list: [1, 0], inner: { n: 0 }, maybe: null });
    export function step(s, e, index) {
      let x = 0, alias = s.inner;
      ${body}
      s.b = (s.b + x) % 4;
    }`,
  'oracle.ts': `import { initial, step } from './model.js';
    export function expected(history) {
      if (history.length === 1) return initial();
      const { a, b, list, inner, maybe } = history.reduce((s, e, index) => step(s, e, index) ?? s, initial());
      return { a: history.length > 1 && a === 2 ? 3 : a, b, list, inner, maybe };
    }
    export const labels = ['0', '1', '2', '3', '4', '5', '6'];
    export const label = ({ a, b, list, inner, maybe }) =>
      String([a, b, inner.n, maybe?.n, ...list].reduce((hash, value) => (hash * 3 + ((value + 9) & 15)) % 7, 0));`,
});
