// tiny-lru, with a time to live, against a list of entries that is kept in order of use.
import { advanceClock, choice, defineSubject, range, record, union } from 'stepsweep';
import { lru } from 'tiny-lru';

interface Entry {
  key: number;
  value: string;
  expiry: number;
}

const TICK = 1000;

export default defineSubject({
  parameters: { max: 2, ttl: 2 * TICK, horizon: 6 * TICK },
  events: union(
    record({ op: choice('set'), key: range(1, 3), value: choice('a', 'b') }),
    record({ op: choice('get', 'delete'), key: range(1, 3) }),
    record({ op: choice('clear', 'wait') }),
  ),
  model: {
    initial: ({ max, ttl }) => lru<string>(max, ttl),
    apply(cache, event) {
      if (event.op === 'get') return cache.get(event.key);
      if (event.op === 'set') cache.set(event.key, event.value);
      else if (event.op === 'delete') cache.delete(event.key);
      else if (event.op === 'clear') cache.clear();
      else advanceClock(TICK);
    },
    observe: (cache) => cache.entries(),
  },
  reference: {
    initial: () => ({ now: 0, entries: [] as Entry[] }),
    apply(state, event, _index, { max, ttl }) {
      if (event.op === 'wait') state.now += TICK;
      if (event.op === 'clear') state.entries = [];
      if (!('key' in event)) return;

      // An expired entry keeps its place until its key is used or it is evicted.
      const live = state.entries.find(({ key, expiry }) => key === event.key && expiry > state.now);
      state.entries = state.entries.filter(({ key }) => key !== event.key);
      if (event.op === 'set') {
        // Overwriting a live entry does not renew it.
        state.entries.push({ key: event.key, value: event.value, expiry: live?.expiry ?? state.now + ttl });
        state.entries = state.entries.slice(-max);
      } else if (event.op === 'get' && live) {
        state.entries.push(live);
        return live.value;
      }
    },
    observe: ({ now, entries }) =>
      entries.filter(({ expiry }) => expiry > now).map(({ key, value }) => [key, value]),
  },
  // The cache reads the clock, so each time is another state. The proof covers any number of events up to the horizon.
  enabled: ({ now }, event, { horizon }) => event.op !== 'wait' || now < horizon,
  // Counts of hits and misses, which grow for ever. Only stats() reads them, and no event calls it.
  ignore: ['#stats'],
});
