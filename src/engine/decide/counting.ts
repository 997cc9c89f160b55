// Counts sequences by carrying, from event to event, how many of them lead to each state.
import type { Budget } from './budget.ts';
import { Diagrams, ONE } from './diagrams.ts';
import { sumWhere } from './products.ts';
import type { Layered } from './layers.ts';
import { having, Walk } from './walk.ts';

/** For each length, on how many sequences each output holds. */
export function* countOutputs(layered: Layered, budget: Budget): Generator<bigint[]> {
  const shapes = new Diagrams(budget.check);
  const transitions = new Walk(layered, layered.layers, shapes).transitions();
  let before = { diagrams: new Diagrams(budget.check), weights: ONE };
  for (const transition of transitions) {
    // The numbers change at every event, so each gets new diagrams and the old are let go.
    const diagrams = new Diagrams(budget.check, before.diagrams.size);
    const weights = diagrams.import(
      before.diagrams,
      before.weights,
      (level) => transition.carried.get(level) ?? 0,
    );
    const sum = (where: number) =>
      sumWhere(
        diagrams,
        weights,
        diagrams.import(shapes, where, (level) => level),
        having(transition, 'state', 'event'),
      );
    yield transition.outputs.map((output) => diagrams.value(sum(output)));
    before = { diagrams, weights: sum(transition.relation) };
  }
}
