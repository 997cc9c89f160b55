// `new`, `super`, `instanceof` and private members. The classes themselves were made when their module loaded.
import type * as ES from 'estree';
import { not, TRUE } from '../circuit/circuit.ts';
import { put } from '../built-ins/collections.ts';
import { CAPS, Declined, locate } from '../declined.ts';
import { evaluate, type Reference } from './expressions.ts';
import { ERROR_CLASSES } from './host.ts';
import { iterate } from './loops.ts';
import type { Context, Machine } from './machine.ts';
import { prototypeOfAtom } from '../built-ins/objects.ts';
import { isNullish, primitive } from '../values/operators.ts';
import { isTypedArrayClass } from '../built-ins/typed-arrays.ts';
import {
  ABSENT,
  casesOf,
  Cell,
  Closure,
  HeapArray,
  HeapCollection,
  HeapObject,
  isPrimitive,
  kindsOf,
  LanguageError,
  Native,
  Scope,
  UNDECLARED,
  type Atom,
  type ClassInfo,
  type Value,
} from '../values/values.ts';

type Member = ES.MethodDefinition | ES.PropertyDefinition;

export const isErrorClass = (real: unknown) => ERROR_CLASSES.includes(real as never);
const membersOf = ({ node }: ClassInfo) =>
  node.body.body.filter((member): member is Member => member.type !== 'StaticBlock');

export function isStaticMember({ node, scope }: Closure): boolean {
  const owner = scope.parent ? undefined : scope.module?.owner;
  return owner !== undefined && membersOf(owner).some((member) => member.static && member.value === node);
}

function prototypeFor({ store }: Machine, constructor: Closure | Native): HeapObject | Native {
  const prototype = store.get(constructor, 'prototype');
  if (prototype instanceof HeapObject || (prototype instanceof Native && constructor instanceof Native))
    return prototype;
  throw new Declined('this constructor');
}

const isLength = (value: Value): value is number =>
  Number.isInteger(value) && Number(value) >= 0 && Number(value) <= CAPS.arrayLength;

function newArray({ flow }: Machine, args: readonly Value[]): Value {
  if (args.length !== 1) return new HeapArray(args);
  const array = Object.assign(new HeapArray(), { sparse: true });
  array.length.value = flow.map(args[0], (length) => {
    if (!isLength(length)) throw new Declined('new Array() with this length');
    return Math.abs(length);
  });
  if (isLength(args[0])) while (array.slots.length < args[0]) array.slots.push(new Cell(ABSENT));
  return array;
}

function newTypedArray(machine: Machine, exotic: string, [source = 0, ...others]: readonly Value[]): Value {
  const { flow, store } = machine;
  return flow.split(source, (given) => {
    if (others.length > 0 || !(isLength(given) || given instanceof HeapArray))
      throw new Declined(`this use of new ${exotic}()`);
    return flow.split(given instanceof HeapArray ? store.get(given, 'length') : given, (length) => {
      const array = Object.assign(new HeapArray(new Array<Value>(Number(length)).fill(0)), { exotic });
      if (given instanceof HeapArray)
        for (const index of array.slots.keys()) store.set(array, index, store.get(given, index));
      return array;
    });
  });
}

function newCollection(machine: Machine, type: MapConstructor | SetConstructor, source: Value): Value {
  const { flow, store } = machine;
  const collection = new HeapCollection(type);
  flow.choose(not(flow.whereKind(source, isNullish)), () =>
    iterate(flow.narrow(source), machine, (item) => {
      if (type === Map) flow.throwIf(flow.whereKind(item, isPrimitive));
      put(
        machine,
        collection,
        type === Map ? store.get(item, 0) : item,
        type === Map ? store.get(item, 1) : item,
      );
    }),
  );
  return collection;
}

const STACK = new Native(undefined, "an error's stack");

function newError(
  machine: Machine,
  prototype: HeapObject | Native,
  [message, ...others]: readonly Value[],
): Value {
  if (others.length > 0) throw new Declined('an error with options');
  const text = machine.flow.map(message, (atom) => (atom === undefined ? ABSENT : String(primitive(atom))));
  const error = new HeapObject([['message', text]], prototype);
  // Its text is not known, so reading it is declined. An absent message that is written later would be listed.
  error.accessors = new Map([['stack', { get: STACK, set: STACK }]]);
  if (kindsOf(text).some(([atom]) => atom === ABSENT)) error.readOnly = new Set(['message']);
  error.unlisted = new Set(['stack', 'message']);
  return error;
}

function constructNative(
  machine: Machine,
  callee: Native,
  args: readonly Value[],
  newTarget: Closure | Native,
): Value {
  const { real, name } = callee;
  if (isErrorClass(real)) return newError(machine, prototypeFor(machine, newTarget), args);
  if (newTarget !== callee) throw new Declined(`a class that extends ${name}`);
  if (real === Array) return newArray(machine, args);
  if (real === Map || real === Set)
    return newCollection(machine, real as MapConstructor | SetConstructor, args[0]);
  if (isTypedArrayClass(real)) return newTypedArray(machine, real.name, args);
  throw new Declined(`new ${name}()`);
}

const privateKey = ({ id }: ClassInfo, name: string) => `${id}#${name}`;

/** Gives an instance the brand and the fields of one class. */
function initialise(machine: Machine, { scope: outer }: Closure, self: Value): void {
  const { flow, store } = machine;
  const owner = outer.module?.owner as ClassInfo;
  const members = membersOf(owner).filter(
    (member) =>
      !member.static && (member.type === 'PropertyDefinition' || member.key.type === 'PrivateIdentifier'),
  );
  if (members.length === 0) return;
  flow.split(self, (object) => {
    if (!(object instanceof HeapObject) || object.frozen || object.privates?.has(privateKey(owner, '')))
      throw new Declined('fields on an object that the constructor did not make');
    const add = (name: string, value: Value) => {
      const cell = new Cell(ABSENT);
      (object.privates ??= new Map()).set(privateKey(owner, name), cell);
      flow.write(cell, value);
    };
    if (members.some(({ key }) => key.type === 'PrivateIdentifier')) add('', true);
    const scope = Object.assign(outer.child(), { frame: { isStatic: false } });
    scope.variables.set('this', new Cell(object, true));
    for (const member of members) {
      if (member.type !== 'PropertyDefinition') continue;
      const { key, value: initialiser, computed } = member;
      try {
        if (computed) throw new Declined('a field with a computed name');
        const value = flow.join((exit) =>
          initialiser ? evaluate(initialiser, { machine, scope, exit }) : undefined,
        );
        if (key.type === 'PrivateIdentifier') add(key.name, value);
        else {
          const name = key.type === 'Identifier' ? key.name : String((key as ES.Literal).value);
          if (object.unlisted?.has(name)) throw new Declined(`redefining ${name}`);
          store.define(object, name, value);
        }
      } catch (error) {
        throw locate(error, member, scope);
      }
    }
    return undefined;
  });
}

function parentOf({ host }: Machine, real: object): Value {
  const parent = Object.getPrototypeOf(real) as { name?: string } | null;
  return host.import(parent, parent?.name || 'the parent class');
}

function constructClosure(
  machine: Machine,
  callee: Closure,
  args: readonly Value[],
  newTarget: Closure,
): Value {
  const { flow } = machine;
  const { node, scope, real } = callee;
  const owner = scope.module?.owner;
  const isClass = owner !== undefined && owner.node === node;
  if (!real || !Object.hasOwn(real, 'prototype'))
    throw new Declined('new on a function that was made inside another, or that is no constructor');
  const isDerived = isClass && Boolean(owner.node.superClass);
  const body = isClass
    ? membersOf(owner).find((member) => 'kind' in member && member.kind === 'constructor')?.value
    : node;
  let self: Value = UNDECLARED;
  if (!isDerived) self = new HeapObject([], prototypeFor(machine, newTarget));
  else if (!body) self = construct(machine, parentOf(machine, real), args, newTarget);
  if (isClass && self !== UNDECLARED) initialise(machine, callee, self);
  const finish = (result: Value, made: Value) =>
    flow.flatMap(result, (atom) => {
      if (!isPrimitive(atom)) return atom;
      if (isDerived && (atom !== undefined || kindsOf(made).some(([each]) => each === UNDECLARED)))
        throw new Declined('a derived constructor that may not call super(), or that returns a primitive');
      return made;
    });
  const instance = body
    ? machine.invoke(new Closure(body as ES.Function, scope), args, self, newTarget, finish)
    : self;
  // Inside a `try`, a path on which the constructor threw may have kept the object.
  if (!isDerived && !flow.handler) (self as HeapObject).settle();
  return instance;
}

export function construct(
  machine: Machine,
  constructor: Value,
  args: readonly Value[],
  newTarget?: Closure,
): Value {
  return machine.flow.split(constructor, (callee) => {
    if (callee instanceof Native) return constructNative(machine, callee, args, newTarget ?? callee);
    if (callee instanceof Closure) return constructClosure(machine, callee, args, newTarget ?? callee);
    machine.flow.throwIf(TRUE);
    return undefined;
  });
}

function ownerIn({ scope }: Context): ClassInfo {
  const owner = scope.module?.owner;
  if (!owner) throw new Declined('super or a private name outside a class');
  return owner;
}

export function callSuper(args: readonly Value[], context: Context): Value {
  const { machine, scope } = context;
  const { real } = ownerIn(context);
  const self = construct(machine, parentOf(machine, real), args, scope.findFrame()?.newTarget);
  const cell = scope.find('this') as Cell;
  if (machine.flow.read(cell) !== UNDECLARED) throw new Declined('a second call of super()');
  machine.flow.write(cell, self);
  initialise(machine, machine.host.import(real, 'this class') as Closure, self);
  return self;
}

export function superMember(self: Value, key: Value, context: Context): Reference {
  const { machine, scope } = context;
  const { flow, store } = machine;
  const { real } = ownerIn(context);
  // A method of an object literal has its own super.
  let framed: Scope | undefined = scope;
  while (framed && !framed.frame) framed = framed.parent;
  if (framed?.parent?.parent) throw new Declined('super in an object literal');
  const parent = parentOf(machine, framed?.frame?.isStatic ? real : real.prototype);
  return {
    get: () => store.get(parent, key, self),
    set: (value) =>
      void flow.split(key, (name) => {
        const setter = parent instanceof HeapObject && store.setterOf(parent, String(primitive(name)));
        if (!setter) throw new Declined('a write through super that calls no setter');
        return machine.call(setter, [value], self);
      }),
  };
}

/** The declarations of a private name, and the cell whose presence says that an object has it. */
function privateName(name: string, context: Context) {
  const owner = ownerIn(context);
  const declared = membersOf(owner).filter(
    ({ key }) => key.type === 'PrivateIdentifier' && key.name === name,
  );
  if (declared.length === 0 || declared[0].static)
    throw new Declined(`the static or outer private name #${name}`);
  const isField = declared[0].type === 'PropertyDefinition';
  const cellIn = (atom: Atom) => {
    if (atom instanceof Native) throw new Declined(`#${name} of an object that a module made`);
    return atom instanceof HeapObject
      ? atom.privates?.get(privateKey(owner, isField ? name : ''))
      : undefined;
  };
  return { declared, isField, cellIn };
}

export function hasPrivate(target: Value, name: string, context: Context): Value {
  const { flow, store } = context.machine;
  const { cellIn } = privateName(name, context);
  flow.throwIf(flow.whereKind(target, isPrimitive));
  return flow.flatMap(target, (atom) => {
    const cell = cellIn(atom);
    return cell !== undefined && flow.boolean(store.isPresent(flow.read(cell)));
  });
}

const methods = new WeakMap<object, Map<ES.Node, Closure>>();

export function privateMember(target: Value, name: string, context: Context): Reference {
  const { machine, scope } = context;
  const { flow } = machine;
  const { declared, isField, cellIn } = privateName(name, context);
  const requireIt = () => flow.throwIf(not(flow.truthy(hasPrivate(target, name, context))));
  /** Each is made once, so that it equals itself. */
  function method(kind: string): Closure | undefined {
    const node = declared.find((member) => 'kind' in member && member.kind === kind)?.value as
      ES.Function | undefined;
    const made = methods.getOrInsertComputed(ownerIn(context), () => new Map());
    return node && made.getOrInsertComputed(node, () => new Closure(node, new Scope(scope.module)));
  }
  return {
    get() {
      requireIt();
      if (!isField) return method('method') ?? machine.call(method('get'), [], target);
      return flow.flatMap(target, (atom) => {
        const cell = cellIn(atom);
        return cell && flow.mapOthers(flow.read(cell), (value) => (value === ABSENT ? undefined : value));
      });
    },
    set(value) {
      requireIt();
      if (!isField) machine.call(method('set'), [value], target);
      else
        for (const [atom, when] of casesOf(target)) {
          const cell = cellIn(atom);
          if (cell) flow.write(cell, flow.ite(when, value, cell.value));
        }
    },
  };
}

export function isInstance(machine: Machine, value: Value, constructor: Value): Value {
  const { flow, store } = machine;
  return flow.flatMap(constructor, (type) => {
    const real = type instanceof Closure || type instanceof Native ? type.real : undefined;
    if (
      typeof real !== 'function' ||
      real[Symbol.hasInstance] !== Function.prototype[Symbol.hasInstance] ||
      Object(real.prototype) !== real.prototype
    )
      throw new Declined('instanceof with this right side');
    const prototype = store.get(type, 'prototype');
    const inherits = (atom: Atom): boolean => {
      if (atom instanceof LanguageError && (real === Error || prototype instanceof HeapObject))
        return real === Error;
      const parent = isPrimitive(atom) ? null : prototypeOfAtom(machine, atom);
      return parent !== null && (parent === prototype || inherits(parent));
    };
    return flow.boolean(flow.whereKind(value, inherits));
  });
}
