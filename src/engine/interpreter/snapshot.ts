// Copies of a model's state, so that sequences can share the work of their prefix.
import { compileFunction } from 'node:vm';

type Copier = (state: unknown) => unknown;

const MAX_VALUES = 1000;
const MAX_SHAPES = 1000;
const copiers = new Map<string, Copier>();

/**
 * A function that copies states of exactly this one's shape. There is none unless the state is a
 * tree of plain data: only then does a copy behave in every way as the original would.
 */
export function copierFor(state: unknown): Copier | undefined {
  const seen = new Set<object>();
  let values = 0;

  function literal(value: unknown, path: string): string | undefined {
    if (++values > MAX_VALUES || typeof value === 'function') return undefined;
    if (typeof value !== 'object' || value === null) return path;
    if (seen.has(value)) return undefined;
    if (!Object.isExtensible(value)) return isConstant(value) ? path : undefined;
    seen.add(value);
    const isArray = Array.isArray(value);
    if (Object.getPrototypeOf(value) !== (isArray ? Array.prototype : Object.prototype)) return undefined;
    const keys = Reflect.ownKeys(value).filter((key) => !isArray || key !== 'length');
    if (isArray && keys.length !== value.length) return undefined;

    const parts: string[] = [];
    for (const [index, key] of keys.entries()) {
      const property = Object.getOwnPropertyDescriptor(value, key);
      const ordinary = property?.writable && property.enumerable && property.configurable;
      if (!ordinary || typeof key !== 'string' || key === '__proto__' || (isArray && key !== String(index)))
        return undefined;
      const name = isArray ? key : JSON.stringify(key);
      const part = literal(property.value, `${path}[${name}]`);
      if (part === undefined) return undefined;
      parts.push(isArray ? part : `${name}: ${part}`);
    }
    return isArray ? `[${parts.join()}]` : `{${parts.join()}}`;
  }

  const source = literal(state, 'state');
  if (source === undefined) return undefined;
  if (!copiers.has(source) && copiers.size < MAX_SHAPES) {
    copiers.set(source, compileFunction(`return ${source}`, ['state']) as Copier);
  }
  return copiers.get(source);
}

/** Data that is frozen all the way down, such as an event, is shared and not copied. */
function isConstant(value: unknown, depth = 8): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  const plain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return (
    plain &&
    depth > 0 &&
    Object.isFrozen(value) &&
    Object.values(value).every((item) => isConstant(item, depth - 1))
  );
}
