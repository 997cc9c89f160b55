// lru-cache, with its private fields and typed arrays, against a Map that is kept in order of use.
import { LRUCache } from 'lru-cache';
import { choice, defineSubject, range, record, union } from 'stepsweep';

export default defineSubject({
  parameters: { max: 2 },
  events: union(
    record({ op: choice('set', 'get', 'peek', 'delete'), key: range(1, 3) }),
    record({ op: choice('clear') }),
  ),
  model: {
    initial: ({ max }) => new LRUCache<number, string>({ max }),
    apply(cache, event) {
      if (event.op === 'clear') cache.clear();
      else if (event.op === 'set') cache.set(event.key, `value ${event.key}`);
      else return cache[event.op](event.key);
    },
    observe: (cache) => [...cache.rkeys()],
  },
  reference: {
    initial: () => new Map<number, string>(),
    apply(entries, event, _index, { max }) {
      if (event.op === 'clear') return void entries.clear();
      const { op, key } = event;
      if (op === 'delete') return entries.delete(key);
      const value = op === 'set' ? `value ${key}` : entries.get(key);
      if (op !== 'peek' && value !== undefined) {
        entries.delete(key);
        entries.set(key, value);
      }
      if (entries.size > max) entries.delete([...entries.keys()][0]);
      return op === 'set' ? undefined : value;
    },
    observe: (entries) => [...entries.keys()],
  },
});
