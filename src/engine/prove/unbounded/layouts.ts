// An object of the symbolic heap taken apart, so that another like it can be made with other values.
import { Declined } from '../../compiler/declined.ts';
import {
  Cell,
  HeapArray,
  HeapCollection,
  HeapObject,
  type Atom,
  type Value,
} from '../../compiler/values/values.ts';

type Parts = ReadonlyMap<string, Value>;

export interface Layout {
  /** The same for two objects only if nothing but the values of their parts tells them apart. */
  readonly kind: string;
  readonly parts: Parts;
  readonly make: (parts: Parts) => Atom;
}

const prototypeIds = new WeakMap<object, number>();
let prototypeCount = 0;

const idOf = (prototype: object) => prototypeIds.getOrInsertComputed(prototype, () => prototypeCount++);

const itemsOf = ({ length, slots }: HeapArray, prefix = ''): [string, Value][] => [
  [`${prefix}length`, length.value],
  ...slots.map(({ value }, index): [string, Value] => [`${prefix}${index}`, value]),
];

function fill(array: HeapArray, [length, ...items]: readonly Value[]): HeapArray {
  array.length.value = length;
  for (const item of items) array.slots.push(new Cell(item));
  return array;
}

function arrayLayout(array: HeapArray): Layout {
  const { sparse, frozen, isLocked, exotic } = array;
  const traits = { sparse, frozen, isLocked, exotic };
  return {
    kind: JSON.stringify(['array', traits]),
    parts: new Map(itemsOf(array)),
    make: (parts) => Object.assign(fill(new HeapArray(), [...parts.values()]), traits),
  };
}

function collectionLayout({ type, keys, values, frozen }: HeapCollection): Layout {
  return {
    kind: JSON.stringify([type.name, frozen]),
    parts: new Map([...itemsOf(keys, 'key '), ...(type === Map ? itemsOf(values, 'value ') : [])]),
    make(parts) {
      const collection = Object.assign(new HeapCollection(type), { frozen });
      const under = (prefix: string) =>
        [...parts].filter(([name]) => name.startsWith(prefix)).map(([, value]) => value);
      fill(collection.keys, under('key '));
      if (type === Map) fill(collection.values, under('value '));
      return collection;
    },
  };
}

function objectLayout(object: HeapObject): Layout {
  const { properties, privates, prototype, unlisted, readOnly } = object;
  const { isOrderUnknown, frozen, isLocked, hasSymbols } = object;
  if (object.accessors || object.mayLack || (prototype instanceof HeapObject && !prototype.frozen))
    throw new Declined('a state that holds the parameters, or an accessor or a prototype that a step made');
  const flags = { isOrderUnknown, frozen, isLocked, hasSymbols };
  const names = [properties.keys(), privates?.keys(), unlisted, readOnly].map((keys) => [...(keys ?? [])]);
  const partsOf = (cells: ReadonlyMap<string, Cell> | undefined, mark: string) =>
    [...(cells ?? [])].map(([key, { value }]) => [mark + key, value] as const);
  return {
    kind: JSON.stringify([names, flags, prototype && idOf(prototype)]),
    parts: new Map([...partsOf(properties, '.'), ...partsOf(privates, '#')]),
    make(parts) {
      const copy = Object.assign(new HeapObject([], prototype), flags, { unlisted, readOnly });
      for (const [name, value] of parts) {
        const cells = name.startsWith('.') ? copy.properties : (copy.privates ??= new Map());
        cells.set(name.slice(1), new Cell(value));
      }
      return copy;
    },
  };
}

export function layoutOf(atom: Atom): Layout {
  if (atom instanceof HeapArray && !atom.strays) return arrayLayout(atom);
  if (atom instanceof HeapCollection) return collectionLayout(atom);
  if (atom instanceof HeapObject) return objectLayout(atom);
  throw new Declined('a state that holds something other than objects, arrays, Maps and Sets');
}
