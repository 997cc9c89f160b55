// Small plain values, each as source `text` and as a normal `form` that is the same for values that count as equal.
import * as fc from 'fast-check';

export const PRELUDE = 'const named = (array, extra) => ((array.extra = extra), array);';

const leaf = fc
  .constantFrom('0', '-0', '1', "'1'", 'NaN', 'null', 'undefined', 'false')
  .map((text) => ({ text, form: text === '-0' ? '0' : text }));
const HOLE = { text: '', form: 'undefined' };

export const { values } = fc.letrec((tie) => ({
  values: fc.oneof(
    { maxDepth: 2 },
    leaf,
    fc
      .tuple(
        fc.array(fc.option(tie('values'), { nil: HOLE }), { maxLength: 2 }),
        fc.option(leaf, { nil: HOLE, freq: 2 }),
      )
      .map(([items, extra]) => {
        const array = `[${items.map(({ text }) => `${text},`).join('')}]`;
        return {
          text: extra === HOLE ? array : `named(${array}, ${extra.text})`,
          form: `[${items.map(({ form }) => form)}; ${extra.form}]`,
        };
      }),
    fc
      .uniqueArray(fc.tuple(fc.constantFrom('a', 'b'), tie('values')), {
        selector: ([key]) => key,
        maxLength: 2,
      })
      .map((entries) => ({
        text: `{ ${entries.map(([key, { text }]) => `${key}: ${text}`)} }`,
        form: `{${entries.flatMap(([key, { form }]) => (form === 'undefined' ? [] : `${key}: ${form}`)).sort()}}`,
      })),
  ),
}));
