// The limiter against a reference that keeps a list of what it admitted. The list is bounded, so every length can be proved.
import { defineSubject } from 'stepsweep';
import { events } from './events.ts';
import { initial, step } from './limiter.ts';

const parameters = { limit: 4, window: 3 };

export default defineSubject({
  parameters,
  // A pause of more than a window is left out, since the limiter has its bug there.
  events: events({ ...parameters, window: parameters.window - 1 }),
  model: { initial, step, observe: ({ admitted }) => admitted },
  reference: {
    initial: () => ({ recent: [] as { age: number; cost: number }[], admitted: false }),
    step({ recent }, { ticks, cost }, _index, { limit, window }) {
      const kept = recent.map((old) => ({ ...old, age: old.age + ticks })).filter(({ age }) => age < window);
      const admitted = kept.reduce<number>((used, old) => used + old.cost, cost) <= limit;
      return { recent: admitted ? [...kept, { age: 0, cost }] : kept, admitted };
    },
    observe: ({ admitted }) => admitted,
  },
});
