// fastpriorityqueue 0.6.3: `removeMany` skips an item that an earlier removal moved up the heap. 0.7.1 does not.
import FastPriorityQueue from 'fastpriorityqueue';
import { choice, defineSubject, range, record, union } from 'stepsweep';

const ascending = (items) => items.sort((a, b) => a - b);

export default defineSubject({
  events: union(
    record({ op: choice('add'), value: range(1, 4) }),
    record({ op: choice('removeMany'), parity: range(0, 1) }),
    record({ op: choice('poll') }),
  ),
  model: {
    initial: () => new FastPriorityQueue(),
    apply(queue, { op, value, parity }) {
      if (op === 'add') return void queue.add(value);
      return op === 'poll' ? queue.poll() : ascending(queue.removeMany((item) => item % 2 === parity));
    },
    observe: (queue) => ({ size: queue.size, least: queue.peek() }),
  },
  reference: {
    initial: () => ({ items: [] }),
    apply(state, { op, value, parity }) {
      const { items } = state;
      if (op === 'poll') return items.shift();
      if (op === 'add') return void (state.items = ascending([...items, value]));
      state.items = items.filter((item) => item % 2 !== parity);
      return items.filter((item) => item % 2 === parity);
    },
    observe: ({ items }) => ({ size: items.length, least: items[0] }),
  },
});
