// Typed arrays are arrays of a fixed length, whose elements are converted as they are stored.
import type { Algebra } from '../values/algebra.ts';
import { primitive } from '../values/operators.ts';
import type { Value } from '../values/values.ts';
import { applyBinary } from '../values/word-operators.ts';

const TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
];

const typeNamed = (name: unknown) => TYPES.find((type) => type.name === name);
export const isTypedArrayClass = (real: unknown): real is (typeof TYPES)[number] =>
  TYPES.includes(real as never);

/** The name of its class, if it is a typed array with nothing but its elements. */
export function typedArrayName(real: object): string | undefined {
  const type = TYPES.find(({ prototype }) => prototype === Object.getPrototypeOf(real));
  return type && ArrayBuffer.isView(real) && Reflect.ownKeys(real).length === Reflect.get(real, 'length')
    ? type.name
    : undefined;
}

/** The methods that neither make an array nor change a length. */
const SHARED_METHODS = new Set(
  'at entries every fill find findIndex findLast findLastIndex forEach includes indexOf join keys lastIndexOf reduce some values'.split(
    ' ',
  ),
);

export const worksOnExotic = (exotic: string, method: string) =>
  SHARED_METHODS.has(method) || (exotic === 'arguments' && method === 'slice');

export function asElement(algebra: Algebra, exotic: string, value: Value): Value {
  const [, sign, width] = /^(Ui|I)nt(\d+)Array$/.exec(exotic) ?? [];
  if (!sign) return algebra.map(value, (atom) => typeNamed(exotic)?.of(Number(primitive(atom)))[0]);
  const spare = 32 - Number(width);
  return applyBinary(algebra, sign === 'I' ? '>>' : '>>>', applyBinary(algebra, '<<', value, spare), spare);
}
