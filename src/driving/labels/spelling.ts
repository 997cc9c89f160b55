// Frames may hold keys of their author's own. But a misspelt `obligation`, if ignored, would let its case pass.
import { badInput } from '../../base/errors.ts';
import { remembering } from '../../base/memo.ts';
import { keyOf } from '../tables/cells.ts';
import type { Row } from '../tables/entry.ts';

/** Whether two words differ by at most one letter added, dropped or changed, or by two that are swapped. */
function isOneEditApart(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [restA, restB] = [a.slice(start), b.slice(start)];
  return (
    restA.slice(1) === restB.slice(1) ||
    restA.slice(1) === restB ||
    restA === restB.slice(1) ||
    restA === restB[1] + restB[0] + restB.slice(2)
  );
}

/** Gives those of some fields that a key is a slip for. */
const slipsFor = (...fields: string[]) =>
  remembering((key) =>
    // `obligations` is a field too.
    fields.filter((field) => key !== field && key !== 'obligations' && isOneEditApart(keyOf(key), field)),
  );
const inCase = slipsFor('expected');
const inStep = slipsFor('obligation', 'precondition', 'evidence');

function check(object: Row, meantBy: (key: string) => readonly string[], place: () => string): void {
  for (const key in object)
    for (const field of meantBy(key))
      if (object[key] !== null && (object[field] ?? null) === null)
        throw badInput(`${place()}: ${key}: unknown field; call it ${field}, or something unlike that`);
}

/** `found` is a case that fits the schema. */
export function requireKnownSpelling(found: Row, place: string): void {
  check(found, inCase, () => place);
  (found.events as Row[]).forEach((event, index) => {
    for (const step of [event, ...((event.then ?? []) as Row[])])
      check(step, inStep, () => `${place}: events[${index}]`);
  });
}
