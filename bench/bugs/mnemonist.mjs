// mnemonist 0.39.7: a FixedDeque's `peekLast` reads past its buffer where that wraps. 0.39.8 does not.
import FixedDeque from 'mnemonist/fixed-deque.js';
import { defineSubject } from 'stepsweep';
import { applyToEnd, endEvents } from './shared/ends.mjs';

export default defineSubject({
  parameters: { capacity: 3 },
  events: endEvents,
  model: {
    initial: ({ capacity }) => new FixedDeque(Array, capacity),
    apply: applyToEnd,
    observe: (deque) => [deque.peekFirst(), deque.peekLast()],
  },
  reference: { initial: () => [], apply: applyToEnd, observe: (items) => [items[0], items.at(-1)] },
  enabled: (items, event, { capacity }) => !('value' in event) || items.length < capacity,
});
