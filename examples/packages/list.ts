// yallist against an array. A list can grow for ever, so `enabled` caps it, and its states are then few enough to visit all.
import { choice, defineSubject, range, record, union } from 'stepsweep';
import { Yallist } from 'yallist';

export default defineSubject({
  parameters: { capacity: 5 },
  events: union(
    record({ op: choice('push', 'unshift'), value: range(1, 3) }),
    record({ op: choice('pop', 'shift', 'reverse') }),
  ),
  model: {
    initial: () => new Yallist<number>(),
    apply(list, event) {
      if ('value' in event) return list[event.op](event.value);
      return event.op === 'reverse' ? list.reverse().length : list[event.op]();
    },
    observe: (list) => list.toArray() as number[],
  },
  reference: {
    initial: (): number[] => [],
    apply(items, event) {
      if ('value' in event) return items[event.op](event.value);
      return event.op === 'reverse' ? items.reverse().length : items[event.op]();
    },
  },
  invariants: {
    'links agree': (list) => list.toArray().join() === list.toArrayReverse().reverse().join(),
  },
  enabled: (items, event, { capacity }) => !('value' in event) || items.length < capacity,
});
