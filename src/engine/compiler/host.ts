// Brings real values into the symbolic world. A module's top level has already run as ordinary JavaScript,
// so the compiler reads what that made, declines any write to it, and only ever executes functions.
import { types } from 'node:util';
import type * as ES from 'estree';
import { walk } from '../../base/tree.ts';
import { read } from '../heap/contents.ts';
import { hiddenOf } from '../heap/hidden.ts';
import type { Realm } from '../loader/realm.ts';
import { parseJavaScript, treeOf, type Script } from '../loader/script.ts';
import { isFunction, startOf } from '../loader/syntax.ts';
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
  type Origin,
} from './values.ts';

export const FROM: unknown = Reflect.get(Array, 'from');

const functions = new WeakMap<Script, Map<number, ES.Function>>();

function functionAt(script: Script, start: number | undefined): ES.Function | undefined {
  let found = functions.get(script);
  if (!found) {
    const all = (found = new Map<number, ES.Function>());
    walk<ES.Node>(treeOf(script), (node) => isFunction(node) && all.set(startOf(node), node));
    functions.set(script, found);
  }
  return found.get(start ?? -1);
}

const standIns = new Map<string, ES.Function>();

function parseStandIn(text: string): ES.Function {
  const node =
    standIns.get(text) ??
    ((parseJavaScript(`(${text})`, 'module').body[0] as ES.ExpressionStatement).expression as ES.Function);
  standIns.set(text, node);
  return node;
}

/** Whether all of an object's own properties are ones that the symbolic heap can hold. */
function isPlainData(real: object): boolean {
  const isArray = Array.isArray(real);
  if (
    types.isProxy(real) ||
    hiddenOf(real) ||
    Object.getPrototypeOf(real) !== (isArray ? Array : Object).prototype
  )
    return false;
  if (isArray && real.length >= CAPS.arrayLength) return false;
  return Reflect.ownKeys(real).every((key) => {
    if (isArray && key === 'length') return true;
    const property = Object.getOwnPropertyDescriptor(real, key) ?? {};
    const fits =
      typeof key === 'string' &&
      (!isArray || (String(Number(key) >>> 0) === key && Number(key) < real.length));
    return fits && property.enumerable && 'value' in property;
  });
}

const isStandard = (collection: object) =>
  [Map.prototype, Set.prototype].includes(Object.getPrototypeOf(collection) as never) &&
  Reflect.ownKeys(collection).length === 0;

export function placeIn(length: number, index: unknown, fallback: number): number {
  if (index === undefined) return fallback;
  const whole = Math.trunc(Number(index)) || 0;
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}

export class Host {
  readonly #imported = new Map<unknown, Atom>();

  constructor(private readonly realms: readonly Realm<unknown>[]) {}

  /** A name that no function declares. Without a module, the asker is one of the array methods. */
  global(name: string, module: Origin | undefined): Atom {
    if (module && module.variables.has(name)) return this.import(module.variables.get(name), name);
    if (!module && name === 'placeIn') return new Native(placeIn, name);
    if (!(name in globalThis)) throw new Declined(`the name ${name}`);
    return this.import((globalThis as Record<string, unknown>)[name], name);
  }

  hasImported(atom: Atom): boolean {
    return [...this.#imported.values()].includes(atom);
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
    // A getter could be the subject's, or could read the state of the process.
    const isData =
      real instanceof Map || real instanceof Set
        ? isStandard(real)
        : 'value' in (Object.getOwnPropertyDescriptor(real, key) ?? {});
    if (!isData) throw new Declined(`${owner.name}.${key}`);
    return this.import(Reflect.get(real as object, key), `${owner.name}.${key}`);
  }

  /** The compilable text that stands for an array method or Array.from. */
  standIn({ real, name }: Native): Closure | undefined {
    const isMethod = Object.hasOwn(ARRAY_METHODS, name) && real === Reflect.get([], name);
    if (!isMethod && real !== FROM) return undefined;
    const text = String(isMethod ? Reflect.get(ARRAY_METHODS, name) : ARRAY_FROM);
    return new Closure(parseStandIn(text), new Scope(undefined));
  }

  #closureOf(real: object): Closure | undefined {
    const hidden = hiddenOf(real);
    const script = this.realms.find(
      (realm) => hidden && realm.script?.sites[hidden.site.id] === hidden.site,
    )?.script;
    const node = script && hidden && functionAt(script, hidden.site.functions.at(hidden.member)?.start);
    if (!node) return undefined;
    if (script.verbatim.some(({ start }) => start < startOf(node)))
      throw new Declined('CommonJS, which may not be strict,').at(script, node);
    // A var is hoisted out of its block, so it matters even where it is never reached.
    walk<ES.Node>(node, (inner) => {
      if (inner.type === 'VariableDeclaration' && inner.kind === 'var')
        throw new Declined('a var declaration').at(script, inner);
    });
    const values = read(hidden);
    if (typeof values === 'string') throw new Declined(`a ${values}`).at(script, node);
    const variables = new Map(hidden.site.variables.map(({ name }, index) => [name, values.slots[index]]));
    return new Closure(node, new Scope({ script, variables }));
  }

  #convert(real: object, name: string): Atom {
    const remember = <T extends Atom>(atom: T) => (this.#imported.set(real, atom), atom);
    if (typeof real === 'function') return remember(this.#closureOf(real) ?? new Native(real, name));
    const isGlobal = real === (globalThis as Record<string, unknown>)[name];
    if (isGlobal || !isPlainData(real)) return remember(new Native(real, name));
    if (Array.isArray(real)) {
      const array = remember(new HeapArray(new Array<Atom>(real.length).fill(ABSENT)));
      real.forEach((item, index) => (array.slots[index].value = this.import(item, name)));
      array.frozen = true;
      return array;
    }
    const object = remember(new HeapObject());
    for (const [key, value] of Object.entries(real))
      object.properties.set(key, new Cell(this.import(value, key)));
    object.frozen = true;
    return object;
  }
}
