// Brings real, frozen values into the symbolic world. A module's top level has already run as
// ordinary JavaScript, so the compiler reads its constants and only ever executes functions.
import type * as ES from 'estree';
import { walk } from '../../base/tree.ts';
import type { LinkedModule, Origin } from '../loader/link.ts';
import { isFunction } from '../loader/syntax.ts';
import { parseJavaScript } from '../loader/transpile.ts';
import { ARRAY_FROM, ARRAY_METHODS } from './array-methods.ts';
import { CAPS, Declined } from './declined.ts';
import {
  ABSENT,
  Cell,
  Closure,
  HeapArray,
  HeapObject,
  isPrimitive,
  Native,
  Scope,
  type Atom,
} from './values.ts';

export const FROM: unknown = Reflect.get(Array, 'from');

const parsedFunctions = new Map<string, Map<number, ES.Function>>();

/** The functions in some code, by the offset at which each one's text starts. */
function functionsIn(code: string): Map<number, ES.Function> {
  let functions = parsedFunctions.get(code);
  if (!functions) {
    const found = (functions = new Map<number, ES.Function>());
    walk<ES.Node>(parseJavaScript(code), (node, ancestors) => {
      const parent = ancestors.at(-1);
      const { range } = parent?.type === 'Property' && parent.method ? parent : node;
      if (isFunction(node) && range) found.set(range[0], node);
    });
    parsedFunctions.set(code, functions);
  }
  return functions;
}

export function placeIn(length: number, index: unknown, fallback: number): number {
  if (index === undefined) return fallback;
  const whole = Math.trunc(Number(index)) || 0;
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}

export class Host {
  readonly #imported = new Map<unknown, Atom>();

  constructor(private readonly origins: ReadonlyMap<object, Origin>) {}

  /** A name that no function declares. Without a module, the asker is one of the array methods. */
  global(name: string, module: LinkedModule | undefined): Atom {
    if (module && Object.hasOwn(module.bindings, name)) return this.import(module.bindings[name], name);
    if (!module && name === 'placeIn') return new Native(placeIn, name);
    if (!(name in globalThis)) throw new Declined(`the name ${name}`);
    return this.import((globalThis as Record<string, unknown>)[name], name);
  }

  import(real: unknown, name: string): Atom {
    if (typeof real === 'bigint' || typeof real === 'symbol')
      throw new Declined(`the ${typeof real} ${name}`);
    if (Object(real) !== real) return real as Atom;
    return this.#imported.get(real) ?? this.#convert(real as object, name);
  }

  arrayMember(name: string): Atom {
    if (Object.hasOwn(ARRAY_METHODS, name)) return this.import(Reflect.get([], name), name);
    if (name in Array.prototype) throw new Declined(`the array method ${name}`);
    return undefined;
  }

  /** A property of a primitive or a built-in. */
  member(owner: Atom, key: string): Atom {
    if (isPrimitive(owner)) return this.import(Reflect.get(Object(owner) as object, key), key);
    if (!(owner instanceof Native)) throw new Declined(`the property ${key} of a function`);
    const { real } = owner;
    const isBuiltIn = real === (globalThis as Record<string, unknown>)[owner.name];
    if (!(isBuiltIn || real instanceof Map || real instanceof Set))
      throw new Declined(`${owner.name}.${key}`);
    return this.import(Reflect.get(real as object, key), `${owner.name}.${key}`);
  }

  /** The compilable text that stands for an array method or Array.from. */
  standIn({ real, name }: Native): Closure | undefined {
    const isMethod = Object.hasOwn(ARRAY_METHODS, name) && real === Reflect.get([], name);
    if (!isMethod && real !== FROM) return undefined;
    const text = String(isMethod ? Reflect.get(ARRAY_METHODS, name) : ARRAY_FROM);
    const node = functionsIn(`(${text})`).get(1);
    return node && new Closure(node, new Scope(undefined));
  }

  #convert(real: object, name: string): Atom {
    const remember = <T extends Atom>(atom: T) => (this.#imported.set(real, atom), atom);
    const origin = this.origins.get(real);
    const node = origin && functionsIn(origin.module.code).get(origin.start);
    if (node) {
      // A var is hoisted out of its block, so it matters even where it is never reached.
      walk<ES.Node>(node, (inner) => {
        if (inner.type !== 'VariableDeclaration' || inner.kind !== 'var') return;
        throw new Declined('a var declaration').at(origin.module, inner);
      });
      return remember(new Closure(node, new Scope(origin.module)));
    }

    const prototype: unknown = Object.getPrototypeOf(real);
    const keys = Object.keys(real);
    if (!Object.isFrozen(real)) return remember(new Native(real, name));
    if (Array.isArray(real) && real.length < CAPS.arrayLength && keys.every((key) => /^\d+$/.test(key))) {
      const array = remember(new HeapArray(new Array<Atom>(real.length).fill(ABSENT)));
      real.forEach((item, index) => (array.slots[index].value = this.import(item, name)));
      array.frozen = true;
      return array;
    }
    const hidden = Object.getOwnPropertyNames(real).length > keys.length;
    if (prototype !== Object.prototype || hidden) return remember(new Native(real, name));
    const object = remember(new HeapObject());
    for (const key of keys) object.properties.set(key, new Cell(this.import(Reflect.get(real, key), key)));
    object.frozen = true;
    return object;
  }
}
