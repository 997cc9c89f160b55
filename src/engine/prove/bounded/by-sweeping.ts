// Decides by bounded model checking with SAT sweeping, and counts on the states of the circuit that is left.
// It suits a model and an oracle that work out the same things on the way, however large the state.
import { findingsAmong } from '../../results/signals.ts';
import { countOutputs } from './counting.ts';
import { evaluate } from './layers.ts';
import { until, type Method } from './method.ts';
import { Regrouping } from './regroup.ts';
import { SatSweeping } from './sat-sweeping.ts';

export const bySweeping: Method = (encoding, budget, { counted, stopsAtFinding }) => {
  const sweeping = new SatSweeping(encoding.layered.circuit, budget.check);
  let witness: boolean[][] | undefined;
  function* lengths() {
    for (const layer of encoding.layers()) {
      const { outputs } = sweeping.add(layer);
      const possible = outputs.map((output) => sweeping.isSatisfiable(output));
      if (findingsAmong(possible).includes(true))
        witness ??= sweeping.leastSatisfying(findingsAmong(outputs));
      yield possible;
    }
  }
  const possible = budget.gather(
    1,
    until(lengths(), () => stopsAtFinding && witness !== undefined),
  );

  return {
    possible,
    witness,
    count() {
      const regrouping = new Regrouping(sweeping.layered, budget);
      const decided = sweeping.layered.layers.slice(0, possible.length);
      budget.gather(
        0.6,
        regrouping.layers(decided.map((layer) => ({ ...layer, outputs: layer.outputs.slice(0, counted) }))),
      );
      return countOutputs(regrouping.layered, encoding.source.subject, budget);
    },
    evaluate: (events) => evaluate(sweeping.layered, events),
  };
};
