import { choice, range, record } from 'stepsweep';

const CAPACITY = 3;

/** Holds a cache to a Map that is kept in order of use. There is one key too many, so that some are evicted. */
export function lruSubject(create) {
  const keys = Array.from({ length: CAPACITY + 1 }, (_, index) => index + 1);
  return {
    events: record({ op: choice('set', 'get', 'delete'), key: range(1, keys.length) }),
    model: {
      initial: () => create(CAPACITY),
      apply(cache, { op, key }) {
        if (op === 'get') return cache.get(key);
        if (op === 'set') cache.set(key, `value ${key}`);
        else cache.delete(key);
      },
      // Only which keys are held, since caches list them in different orders.
      observe: (cache) => ({ size: cache.size, keys: keys.filter((key) => cache.has(key)) }),
    },
    reference: {
      initial: () => new Map(),
      apply(entries, { op, key }) {
        const value = op === 'set' ? `value ${key}` : entries.get(key);
        entries.delete(key);
        if (op !== 'delete' && value !== undefined) entries.set(key, value);
        if (entries.size > CAPACITY) entries.delete(entries.keys().next().value);
        return op === 'get' ? value : undefined;
      },
      observe: (entries) => ({ size: entries.size, keys: keys.filter((key) => entries.has(key)) }),
    },
  };
}
