// denque 2.1.0 against an array. It loses items, but no sequence of fewer than ten events shows that.
import Denque from 'denque';
import { choice, defineSubject, range, record, union } from 'stepsweep';

export default defineSubject({
  events: union(
    record({ op: choice('push', 'unshift'), value: range(1, 2) }),
    record({ op: choice('pop', 'shift') }),
    record({ op: choice('remove'), index: range(0, 2), count: range(1, 2) }),
  ),
  model: {
    initial: () => new Denque<number>(),
    apply(queue, event) {
      if (event.op === 'remove') return queue.remove(event.index, event.count);
      return 'value' in event ? queue[event.op](event.value) : queue[event.op]();
    },
    observe: (queue) => queue.toArray(),
  },
  reference: {
    initial: (): number[] => [],
    apply(items, event) {
      if (event.op === 'remove')
        return event.index < items.length ? items.splice(event.index, event.count) : undefined;
      return 'value' in event ? items[event.op](event.value) : items[event.op]();
    },
  },
});
