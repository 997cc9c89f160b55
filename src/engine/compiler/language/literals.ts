// Array literals, object literals and argument lists: the places where `...` can spread.
import type * as ES from 'estree';
import { Declined } from '../declined.ts';
import { evaluate, propertyKey } from './expressions.ts';
import type { Context } from './machine.ts';
import { eachProperty } from '../built-ins/objects.ts';
import { primitive } from '../values/operators.ts';
import { iterate } from './loops.ts';
import { ABSENT, Cases, Cell, HeapArray, HeapObject, type Accessor, type Value } from '../values/values.ts';

type Element = ES.Expression | ES.SpreadElement | null;

export function evaluateArray({ elements }: { elements: readonly Element[] }, context: Context): HeapArray {
  if (!elements.some((element) => element?.type === 'SpreadElement')) {
    return new HeapArray(elements.map((element) => (element ? evaluate(element, context) : ABSENT)));
  }
  const { store } = context.machine;
  const array = new HeapArray();
  for (const element of elements) {
    if (!element) throw new Declined('a hole beside a spread');
    if (element.type !== 'SpreadElement') store.push(array, evaluate(element, context));
    else
      iterate(evaluate(element.argument, context), context.machine, (item) => {
        store.push(array, item);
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
  const { flow, store } = context.machine;
  const array = evaluateArray({ elements }, context);
  return flow.split(flow.read(array.length), (length) =>
    use(array.slots.slice(0, Number(length)).map((_, index) => store.get(array, index))),
  );
}

export function evaluateObject({ properties }: ES.ObjectExpression, context: Context): HeapObject {
  const { machine } = context;
  const { flow, store } = machine;
  const object = new HeapObject();
  const accessors = new Map<string, Accessor>();
  for (const property of properties) {
    if (property.type === 'SpreadElement') {
      if (accessors.size > 0) throw new Declined('a spread after a getter or a setter');
      eachProperty(
        machine,
        evaluate(property.argument, context),
        (key, value) => store.define(object, key, value()),
        object,
      );
      continue;
    }
    const key = propertyKey(property.key, property.computed, context);
    if (
      key === '__proto__' ||
      (accessors.size > 0 &&
        (key instanceof Cases || (property.kind === 'init' && accessors.has(String(primitive(key))))))
    )
      throw new Declined('this key in an object literal');
    const value = evaluate(property.value, context);
    if (property.kind === 'init') {
      // Nothing else can reach the object yet, so a new key needs no write that paths would have to merge.
      if (typeof key === 'string' && !object.properties.has(key)) object.properties.set(key, new Cell(value));
      else
        flow.split(key, (name) => {
          store.define(object, String(primitive(name)), value);
          return undefined;
        });
      continue;
    }
    const name = key instanceof Cases ? undefined : String(primitive(key));
    if (name === undefined || object.properties.has(name)) throw new Declined('this getter or setter');
    object.accessors = accessors.set(name, { ...accessors.get(name), [property.kind]: value });
  }
  return properties.some(({ type }) => type === 'SpreadElement') ? object.settle() : object;
}
