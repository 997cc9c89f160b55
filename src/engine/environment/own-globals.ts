// Some packages keep their state on a global that they add while loading. Each side of a subject gets its own.
import { isOfFetch } from '../heap/platform.ts';
import { running } from './running.ts';

export type OwnGlobals = Record<PropertyKey, unknown>;

/** What those globals are to code that is no subject's. */
const ofHost: OwnGlobals = {};
const taken = new Set<PropertyKey>();
const visible = () => running.tenant?.globals ?? ofHost;

/** Runs a side's modules, and moves the globals that they add into `own`. */
export async function keepingGlobals(own: OwnGlobals, load: () => Promise<void>): Promise<void> {
  const hidden = [...taken].filter((key) => !(key in ofHost));
  for (const key of hidden) Reflect.deleteProperty(globalThis, key);
  const before = new Set(Reflect.ownKeys(globalThis));
  try {
    await load();
  } finally {
    for (const key of new Set([
      ...Reflect.ownKeys(globalThis).filter((key) => !before.has(key)),
      ...hidden,
    ])) {
      const added = Reflect.getOwnPropertyDescriptor(globalThis, key);
      if (isOfFetch(key) || (added && !(added.configurable && 'value' in added))) continue;
      if (added) own[key] = added.value;
      taken.add(key);
      Reflect.defineProperty(globalThis, key, {
        configurable: true,
        enumerable: false,
        get: () => visible()[key],
        set: (value: unknown) => (visible()[key] = value),
      });
    }
  }
}
