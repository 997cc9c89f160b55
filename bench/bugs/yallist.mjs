// yallist 3.0.0: taking the only item from one end leaves it at the other. 3.0.1 does not.
import { defineSubject } from 'stepsweep';
import Yallist from 'yallist';
import { applyToEnd, endEvents } from './shared/ends.mjs';

export default defineSubject({
  events: endEvents,
  model: { initial: () => new Yallist(), apply: applyToEnd, observe: (list) => list.toArray() },
  reference: { initial: () => [], apply: applyToEnd },
});
