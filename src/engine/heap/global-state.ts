// State kept on the platform's globals is shared by both sides of a subject, so putting it back would not be enough: it is refused.
import { isObject } from './contents.ts';
import { irregular } from './hidden.ts';
import { isOfFetch, isStartingGlobal } from './platform.ts';
import { Snapshot } from './snapshot.ts';

const OWNERS: Record<string, object> = {
  Math,
  JSON,
  Object,
  Array,
  Symbol,
  console,
  'Object.prototype': Object.prototype,
  'Array.prototype': Array.prototype,
  'Function.prototype': Function.prototype,
  'process.env': process.env,
  // Node can be started without it.
  ...('sessionStorage' in globalThis && { sessionStorage }),
};

/** Also watches those of some globals that are classes. */
export function watchClasses(names: readonly string[]): void {
  for (const name of names.filter(isStartingGlobal)) {
    const value: unknown = Object.getOwnPropertyDescriptor(globalThis, name)?.value;
    if (typeof value === 'function') OWNERS[name] = value;
  }
}

const STARTING_PROCESS = new Set(Object.keys(process));

function listGlobals(): Map<string, unknown> {
  const found = new Map<string, unknown>();
  const add = (name: string, owner: object, keys: readonly PropertyKey[]) => {
    for (const key of keys)
      found.set(`${name}.${String(key)}`, Object.getOwnPropertyDescriptor(owner, key)?.value);
  };
  for (const [name, owner] of Object.entries(OWNERS))
    add(name, owner, irregular.has(owner) ? Reflect.ownKeys(owner) : Object.keys(owner));
  add(
    'process',
    process,
    Object.keys(process).filter((key) => !STARTING_PROCESS.has(key)),
  );
  for (const event of process.eventNames())
    found.set(`the listeners of process for ${String(event)}`, process.listenerCount(event));
  const isAdded = (key: string | symbol) =>
    typeof key === 'string' ? !isStartingGlobal(key) : !isOfFetch(key);
  add('globalThis', globalThis, Reflect.ownKeys(globalThis).filter(isAdded));
  return found;
}

let isOwnThread = false;

/** Says that only subjects run on this thread. Elsewhere, the host may have changed a global itself. */
export function watchGlobals(): void {
  isOwnThread = true;
}

let accepted = new Map<string, unknown>();
let held: (readonly [name: string, snapshot: Snapshot])[] = [];

/** Takes the globals as they are now to be right. */
export function acceptGlobals(): void {
  if (!isOwnThread) return;
  accepted = listGlobals();
  held = [...accepted].flatMap(([name, value]) =>
    isObject(value) ? [[name, new Snapshot([value])] as const] : [],
  );
}

/** The name of a global that has changed since, if one has. */
export function changedGlobal(): string | undefined {
  if (!isOwnThread) return undefined;
  const now = listGlobals();
  const assigned = [...now.keys(), ...accepted.keys()].find(
    (name) => !Object.is(accepted.get(name), now.get(name)),
  );
  return assigned ?? held.find(([, snapshot]) => snapshot.hasChanged)?.[0];
}
