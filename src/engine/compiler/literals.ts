// Array literals, object literals and argument lists: the places where `...` can spread.
import { isDeepStrictEqual } from 'node:util';
import type * as ES from 'estree';
import { TRUE } from './circuit.ts';
import { Declined } from './declined.ts';
import { evaluate, propertyKey } from './expressions.ts';
import type { Context } from './machine.ts';
import { isNullish, primitive } from './operators.ts';
import { iterate } from './loops.ts';
import { ABSENT, Cases, casesOf, HeapArray, HeapObject, type Atom, type Value } from './values.ts';

type Element = ES.Expression | ES.SpreadElement | null;

export function evaluateArray({ elements }: { elements: readonly Element[] }, context: Context): HeapArray {
  if (!elements.some((element) => element?.type === 'SpreadElement')) {
    return new HeapArray(elements.map((element) => (element ? evaluate(element, context) : ABSENT)));
  }
  const { heap } = context.machine;
  const array = new HeapArray();
  for (const element of elements) {
    if (!element) throw new Declined('a hole beside a spread');
    if (element.type !== 'SpreadElement') heap.push(array, evaluate(element, context));
    else
      iterate(element.argument, context, (item) => {
        heap.push(array, item);
      });
  }
  return array;
}

/** Hands on the arguments of a call, once for each number of them that a spread can give. */
export function evaluateArguments(
  elements: readonly Element[],
  context: Context,
  use: (args: Value[]) => Value,
): Value {
  const { flow, heap } = context.machine;
  const array = evaluateArray({ elements }, context);
  return flow.split(flow.read(array.length), (length) =>
    use(array.slots.slice(0, Number(length)).map((_, index) => heap.get(array, index))),
  );
}

const valueOr = (entries: Map<string, Value> | undefined, key: string) =>
  entries?.has(key) ? entries.get(key) : ABSENT;

function entriesToSpread(source: Atom, { machine }: Context): Map<string, Value> {
  if (source instanceof HeapObject) return new Map(machine.heap.entries(source));
  if (isNullish(source) || typeof source === 'boolean') return new Map();
  throw new Declined('spreading something other than an object');
}

export function evaluateObject({ properties }: ES.ObjectExpression, context: Context): HeapObject {
  const { flow, heap } = context.machine;
  const entries = new Map<string, Value>();
  let extended = false;

  function spread(source: Value): void {
    const ownEntries = new Map(casesOf(source).map(([object]) => [object, entriesToSpread(object, context)]));
    const keyLists = [...ownEntries.values()].map((own) => [...own.keys()]);
    extended ||=
      keyLists.some((keys) => !isDeepStrictEqual(keys, keyLists[0])) ||
      [...ownEntries.keys()].some((object) => object instanceof HeapObject && object.extended);
    for (const key of new Set(keyLists.flat())) {
      const value = flow.flatMap(source, (object) => valueOr(ownEntries.get(object), key));
      const earlier = valueOr(entries, key);
      const overwrites = heap.isPresent(value) === TRUE || earlier === ABSENT;
      entries.set(
        key,
        overwrites ? value : flow.flatMap(value, (atom) => (atom === ABSENT ? earlier : atom)),
      );
    }
  }

  for (const property of properties) {
    if (property.type === 'SpreadElement') {
      spread(evaluate(property.argument, context));
      continue;
    }
    const key = propertyKey(property.key, property.computed, context);
    if (property.kind !== 'init') throw new Declined('a getter or a setter');
    if (key instanceof Cases || key === '__proto__') throw new Declined('this key in an object literal');
    entries.set(String(primitive(key)), evaluate(property.value, context));
  }
  return Object.assign(new HeapObject(entries), { extended });
}
