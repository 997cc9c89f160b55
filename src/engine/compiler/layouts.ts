// An object of the symbolic heap taken apart, so that another like it can be made with other values.
import { Declined } from './declined.ts';
import { HeapArray, HeapObject, type Atom, type Value } from './values.ts';

export interface Layout {
  /** The same for two objects only if nothing but the values of their parts tells them apart. */
  readonly kind: string;
  readonly parts: ReadonlyMap<string, Value>;
  readonly make: (parts: ReadonlyMap<string, Value>) => Atom;
}

export function layoutOf(atom: Atom): Layout {
  if (atom instanceof HeapArray && !atom.strays) {
    const { sparse, frozen } = atom;
    return {
      kind: JSON.stringify(['array', sparse, frozen]),
      parts: new Map([
        ['length', atom.length.value],
        ...atom.slots.map(({ value }, index) => [`${index}`, value] as const),
      ]),
      make(parts) {
        const [length, ...items] = parts.values();
        const array = Object.assign(new HeapArray(items), { sparse, frozen });
        array.length.value = length;
        return array;
      },
    };
  }
  if (!(atom instanceof HeapObject))
    throw new Declined('a state that holds something other than objects and arrays');
  const { extended, frozen } = atom;
  return {
    kind: JSON.stringify([[...atom.properties.keys()], extended, frozen]),
    parts: new Map([...atom.properties].map(([key, { value }]) => [key, value])),
    make: (parts) => Object.assign(new HeapObject(parts), { extended, frozen }),
  };
}
