// Names for the parts of a state, as a programmer would write them.
import { sameItems, type Contents } from './contents.ts';
import { Cell, Hidden } from './hidden.ts';
import { KINDS } from './kinds.ts';

const member = (key: PropertyKey) =>
  typeof key === 'string' && /^[#\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key)
    ? `.${key}`
    : `[${String(key)}]`;

function slotName(target: object, { kind }: Contents, index: number): string {
  if (target instanceof Hidden) {
    const name = target.site.variables.at(index)?.name ?? 'bound';
    return name.startsWith('#') ? `.${name}` : `→${name}`;
  }
  if (target instanceof Cell) return '';
  if (kind === KINDS.function) return '.prototype';
  return kind === KINDS.array ? `[${index}]` : kind === KINDS.view || kind === KINDS.bytes ? '' : '[…]';
}

/** All that an object holds, each with the step that leads to it. `→name` is a variable of a closure. */
export function partsOf(target: object, contents: Contents): [step: string, value: unknown][] {
  const { keys, values, slots, prototype, hidden } = contents;
  return [
    ...values.map((value, index): [string, unknown] => [member(keys.at(index) ?? 'set'), value]),
    ...slots.map((slot, index): [string, unknown] => [slotName(target, contents, index), slot]),
    ['.__proto__', prototype],
    ['', hidden],
  ];
}

/** The step to the first property in which two readings of an object differ, if they differ in one. */
export function stepToChange(was: Contents, now: Contents | string): string {
  if (typeof now === 'string' || !sameItems(was.slots, now.slots)) return '';
  const valueIn = ({ keys, values }: Contents, key: PropertyKey) => values[keys.indexOf(key)];
  const key = [...now.keys, ...was.keys].find((each) => !Object.is(valueIn(was, each), valueIn(now, each)));
  return key === undefined ? '' : member(key);
}
