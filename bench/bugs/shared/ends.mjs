// The operations that arrays, lists and deques have in common.
import { choice, range, record, union } from 'stepsweep';

export const endEvents = union(
  record({ op: choice('push', 'unshift'), value: range(1, 2) }),
  record({ op: choice('pop', 'shift') }),
);

export const applyToEnd = (items, event) =>
  'value' in event ? items[event.op](event.value) : items[event.op]();
