// Brings real values into the symbolic world. A module's top level has already run as ordinary JavaScript,
// so the compiler reads what that made, declines any write to it, and only ever executes functions.
import { types } from 'node:util';
import type * as ES from 'estree';
import { walk } from '../../../base/tree.ts';
import { read } from '../../heap/contents.ts';
import { hiddenOf } from '../../heap/hidden.ts';
import { isNative, prototypeOf, sourceOf } from '../../heap/platform.ts';
import type { Instrumented } from '../../loader/instrument.ts';
import type { Realm } from '../../loader/realm.ts';
import { parseJavaScript, treeOf, type Script } from '../../loader/script.ts';
import { isFunction, startOf } from '../../loader/syntax.ts';
import { ARRAY_FROM, ARRAY_METHODS, SORT_ITEMS } from '../built-ins/array-methods.ts';
import { ITERATOR_HELPERS } from '../built-ins/collection-methods.ts';
import { CAPS, Declined } from '../declined.ts';
import { typedArrayName, worksOnExotic } from '../built-ins/typed-arrays.ts';
import {
  ABSENT,
  Cell,
  Closure,
  HeapArray,
  HeapCollection,
  HeapIterator,
  HeapObject,
  isPrimitive,
  Native,
  OBJECT_PROTOTYPE,
  Scope,
  type Accessor,
  type Atom,
  type ClassInfo,
  type Origin,
} from '../values/values.ts';

export const FROM: unknown = Reflect.get(Array, 'from');
export const ITERATOR_NEXT: unknown = Reflect.get([].values(), 'next');
export const ERROR_CLASSES = [Error, RangeError, TypeError, SyntaxError, ReferenceError];

type Callable = ES.Function | ES.Class;

const callables = new WeakMap<Script, Map<number, Callable>>();

function callableAt(script: Script, start: number | undefined): Callable | undefined {
  const found = callables.getOrInsertComputed(script, () => {
    const all = new Map<number, Callable>();
    walk<ES.Node>(
      treeOf(script),
      (node) =>
        (isFunction(node) || /^Class(Decl|Expr)/.test(node.type)) && all.set(startOf(node), node as Callable),
    );
    return all;
  });
  return found.get(start ?? -1);
}

/** A method is known by the probe in its text that begins first, which is its own. */
function startOfMethod(method: object, { probes }: Instrumented): number {
  const starts = [...sourceOf(method).matchAll(/Ran\[(\d+)\]\|\|/g)].map(
    ([, id]) => probes.at(Number(id))?.start ?? Infinity,
  );
  return starts.reduce((a, b) => Math.min(a, b), Infinity);
}

const STAND_INS = new Map<unknown, unknown>([
  ...Object.entries(ARRAY_METHODS).map(([name, method]) => [Reflect.get([], name), method] as const),
  [FROM, ARRAY_FROM],
]);

const standIns = new Map<unknown, ES.Function>();

/** One of the compiler's own functions, as code to execute symbolically. */
export function standInFor(source: unknown): Closure {
  const node = standIns.getOrInsertComputed(source, () => {
    const [statement] = parseJavaScript(`(${String(source)})`, 'module').body;
    return (statement as ES.ExpressionStatement).expression as ES.Function;
  });
  return new Closure(node, new Scope(undefined));
}

/** Whether an array has nothing but its elements. */
const isPlainArray = (real: readonly unknown[]) =>
  Object.getPrototypeOf(real) === Array.prototype &&
  Reflect.ownKeys(real).every((key) => {
    const property = Object.getOwnPropertyDescriptor(real, key) ?? {};
    const isIndex = typeof key === 'string' && String(Number(key) >>> 0) === key && Number(key) < real.length;
    return key === 'length' || (isIndex && property.enumerable && 'value' in property);
  });

const STANDARD_PROTOTYPES = new Set<unknown>(
  [Object, Function, ...ERROR_CLASSES].map(({ prototype }) => prototype as object),
);

/** The built-in prototypes from which an object of the heap may inherit. Their instances have no hidden slots that code can read. */
export const isStandardPrototype = (real: unknown) => STANDARD_PROTOTYPES.has(real);

function descriptorOf(real: object | null, name: string): PropertyDescriptor | undefined {
  return real
    ? (Object.getOwnPropertyDescriptor(real, name) ?? descriptorOf(prototypeOf(real), name))
    : undefined;
}

export const isWritableIn = ({ real }: Native, name: string) =>
  (descriptorOf(real as object, name) ?? { writable: true }).writable === true;

/** Whether all that an object holds is in its properties, and so for all its prototypes. */
function isOrdinary(real: object): boolean {
  const prototype = prototypeOf(real);
  const isHidden =
    types.isProxy(real) ||
    hiddenOf(real) !== undefined ||
    types.isModuleNamespaceObject(real) ||
    Error.isError(real) ||
    types.isArgumentsObject(real);
  const owner: unknown = Object.getOwnPropertyDescriptor(real, 'constructor')?.value;
  if (
    isHidden ||
    (typeof owner === 'function' && !hiddenOf(owner) && Reflect.get(owner, 'prototype') === real)
  )
    return false;
  if (Object.hasOwn(real, Symbol.toStringTag) && Object.hasOwn(real, 'next')) return false;
  return prototype === null || isStandardPrototype(prototype) || isOrdinary(prototype);
}

/** Never called: a stand-in's call of it is a refusal. */
export const decline = () => undefined;

export function placeIn(length: number, index: unknown, fallback: number): number {
  if (index === undefined) return fallback;
  const whole = Math.trunc(Number(index)) || 0;
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}

export class Host {
  readonly #imported = new Map<unknown, Atom>([[Object.prototype, OBJECT_PROTOTYPE]]);
  readonly #constants = new Set<Atom>();
  readonly #properties = new Map<Closure, HeapObject>();
  readonly #classes = new Map<object, ClassInfo>();

  constructor(private readonly realms: readonly Realm<unknown>[]) {}

  /** A name that no function declares. Without a module, the asker is a stand-in. */
  global(name: string, module: Origin | undefined): Atom {
    if (module && module.variables.has(name)) return this.import(module.variables.get(name), name);
    if (!module && (name === 'placeIn' || name === 'decline'))
      return this.import({ placeIn, decline }[name], name);
    if (!module && name === 'sortItems') return standInFor(SORT_ITEMS);
    if (!(name in globalThis)) throw new Declined(`the name ${name}`);
    return this.import((globalThis as Record<string, unknown>)[name], name);
  }

  hasImported(atom: Atom): boolean {
    return this.#constants.has(atom);
  }

  /** Whatever the heap cannot hold becomes a Native, which is declined only if it is used. */
  import(real: unknown, name: string): Atom {
    if (real === 0n) throw new Declined(`the bigint ${name}`);
    if (Object(real) !== real && typeof real !== 'symbol' && typeof real !== 'bigint') return real as Atom;
    const known = this.#imported.size;
    try {
      return this.#imported.get(real) ?? this.#convert(real as object, name);
    } catch (error) {
      // Compiling goes on if this path proves impossible, and must not find a half-made copy later.
      for (const key of [...this.#imported.keys()].slice(known)) this.#imported.delete(key);
      throw error;
    }
  }

  arrayMember({ exotic }: HeapArray, name: string): Atom {
    if (
      exotic &&
      !(Number.isNaN(Number(name)) ? exotic !== 'arguments' && worksOnExotic(exotic, name) : true)
    )
      throw new Declined(`${exotic}.${name}`);
    // A typed array's methods do as an array's do, where they are allowed at all.
    return this.import(Reflect.get([], name), name);
  }

  /** A property of a primitive, a collection, an iterator or a built-in. */
  member(owner: Atom, key: string): Atom {
    if (isPrimitive(owner)) return this.import(Reflect.get(Object(owner) as object, key), key);
    if (owner instanceof HeapIterator && (key === 'next' || Object.hasOwn(ITERATOR_HELPERS, key)))
      return this.import(Reflect.get([].values(), key), key);
    const isFunctionMethod = owner instanceof Closure && (key === 'call' || key === 'apply');
    const holder = isFunctionMethod
      ? this.import(Function.prototype, 'Function.prototype')
      : owner instanceof HeapCollection
        ? new Native(owner.type.prototype, `${owner.type.name}.prototype`)
        : owner;
    if (!(holder instanceof Native)) throw new Declined(`the property ${key} of a function or an iterator`);
    const { real, name } = holder;
    const isBuiltIn =
      typeof real === 'function'
        ? isNative(real)
        : real === Reflect.get(globalThis, name) ||
          real === Array.prototype ||
          isStandardPrototype(real) ||
          owner instanceof HeapCollection;
    // A getter could be the subject's, or could read the state of the process.
    const property = isBuiltIn ? descriptorOf(real as object, key) : undefined;
    if (
      !isBuiltIn ||
      (property && !('value' in property)) ||
      (!property && typeof real !== 'function' && real === Reflect.get(globalThis, name))
    )
      throw new Declined(`${name}.${key}`);
    return this.import(property?.value, `${name}.${key}`);
  }

  /** The own properties of a function that a module made. */
  propertiesOf(closure: Closure): HeapObject | undefined {
    const { real } = closure;
    if (!real || this.#properties.has(closure)) return this.#properties.get(closure);
    const parent = this.import(prototypeOf(real), 'Function.prototype');
    const object = new HeapObject(
      [],
      parent instanceof Closure ? this.propertiesOf(parent) : (parent as Native),
    );
    this.#copyProperties(real, object, ['caller', 'arguments']);
    this.#properties.set(closure, object);
    return object;
  }

  /** The compilable text that stands for an array method or Array.from. */
  standIn({ real }: Native): Closure | undefined {
    return STAND_INS.has(real) ? standInFor(STAND_INS.get(real)) : undefined;
  }

  #closureOf(real: object, name: string): Atom {
    const hidden = hiddenOf(real);
    const script = this.realms.find(
      (realm) => hidden && realm.script?.sites[hidden.site.id] === hidden.site,
    )?.script;
    if (!script || !hidden) return new Native(real, name);
    const { site, member } = hidden;
    const start =
      site.classStart === undefined
        ? site.functions.at(member)?.start
        : member === 0
          ? site.classStart
          : startOfMethod(real, script);
    const [node, values] = [callableAt(script, start), read(hidden)];
    if (!node || typeof values === 'string') return new Native(real, name);
    const variables = new Map(site.variables.map(({ name }, index) => [name, values.slots[index]]));
    const owner =
      site.classStart === undefined
        ? undefined
        : this.#classOf(
            variables.get('this') as ClassInfo['real'],
            callableAt(script, site.classStart) as ES.Class,
          );
    if (owner?.node.id) variables.set(owner.node.id.name, owner.real);
    const maybeSloppy = !owner && script.verbatim.some(({ start }) => start < startOf(node));
    return new Closure(node, new Scope({ script, variables, maybeSloppy, owner }), real);
  }

  #classOf(real: ClassInfo['real'], node: ES.Class): ClassInfo {
    return this.#classes.getOrInsert(real, { id: this.#classes.size, real, node });
  }

  #copyProperties(real: object, object: HeapObject, leftOut: readonly string[] = []): void {
    const [accessors, unlisted, readOnly] = [
      new Map<string, Accessor>(),
      new Set<string>(),
      new Set<string>(),
    ];
    for (const [key, property] of Object.entries<TypedPropertyDescriptor<unknown>>(
      Object.getOwnPropertyDescriptors(real),
    )) {
      if (leftOut.includes(key)) continue;
      if (!property.enumerable) unlisted.add(key);
      if (property.writable === false) readOnly.add(key);
      if ('value' in property) object.properties.set(key, new Cell(this.import(property.value, key)));
      else
        accessors.set(key, {
          get: this.import(Reflect.get(property, 'get'), key),
          set: this.import(Reflect.get(property, 'set'), key),
        });
    }
    const unlessEmpty = <T extends { size: number }>(set: T) => (set.size > 0 ? set : undefined);
    const hasSymbols = Object.getOwnPropertySymbols(real).length > 0;
    Object.assign(object, {
      accessors: unlessEmpty(accessors),
      unlisted: unlessEmpty(unlisted),
      readOnly,
      hasSymbols,
      frozen: true,
    });
  }

  #fill(array: HeapArray, items: ArrayLike<unknown>, name: string): HeapArray {
    for (let index = 0; index < items.length; index++)
      array.slots.push(new Cell(index in items ? this.import(items[index], name) : ABSENT));
    array.length.value = items.length;
    return Object.assign(array, { sparse: array.slots.some(({ value }) => value === ABSENT), frozen: true });
  }

  #convert(real: object, name: string): Atom {
    const remember = <T extends Atom>(atom: T) => (
      this.#imported.set(real, atom),
      this.#constants.add(atom),
      atom
    );
    if (typeof real === 'function') return remember(this.#closureOf(real, name));
    if (
      typeof real !== 'object' ||
      types.isProxy(real) ||
      hiddenOf(real) ||
      real === Reflect.get(globalThis, name) ||
      isStandardPrototype(real)
    )
      return remember(new Native(real, name));
    const [prototype, exotic] = [prototypeOf(real), typedArrayName(real)];
    const isShort =
      Number(Array.isArray(real) || exotic ? Reflect.get(real, 'length') : 0) <= CAPS.arrayLength;
    if (isShort && (exotic ?? (Array.isArray(real) && isPlainArray(real))))
      return this.#fill(remember(Object.assign(new HeapArray(), { exotic })), real as unknown[], name);
    if (
      (real instanceof Map || real instanceof Set) &&
      [Map.prototype, Set.prototype].includes(prototype as never) &&
      Reflect.ownKeys(real).length === 0
    ) {
      const collection = remember(
        Object.assign(new HeapCollection(real instanceof Map ? Map : Set), { frozen: true }),
      );
      this.#fill(collection.keys, [...real.keys()], name);
      if (real instanceof Map) this.#fill(collection.values, [...real.values()], name);
      return collection;
    }
    if (Array.isArray(real) || !isOrdinary(real)) return remember(new Native(real, name));
    const object = remember(new HeapObject());
    object.prototype = this.import(prototype, 'a prototype') as HeapObject['prototype'];
    this.#copyProperties(real, object);
    return object;
  }
}
