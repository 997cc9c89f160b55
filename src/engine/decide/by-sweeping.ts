// Decides by bounded model checking with SAT sweeping, and then counts on the states of the circuit that is left.
import { findingsAmong } from '../results/signals.ts';
import { countOutputs } from './counting.ts';
import { Diagrams } from './diagrams.ts';
import { evaluate } from './layers.ts';
import { until, type Method } from './method.ts';
import { Regrouping } from './regroup.ts';
import { SatSweeping, ST } from './sat-sweeping.ts';
import { Walk } from './walk.ts';

export const bySweeping: Method = (encoding, budget, { counted, stopsAtFinding }) => {
  const pre = process.env.PRE ? new Regrouping(encoding.layered, budget) : undefined;
  const sweeping = new SatSweeping((pre ?? encoding).layered.circuit, budget.check);
  let witness: boolean[][] | undefined;
  function* lengths() {
    for (const layer of pre ? pre.layers(encoding.layers()) : encoding.layers()) {
      const { outputs } = sweeping.add(layer);
      const possible = outputs.map((output) => sweeping.isSatisfiable(output));
      if (!witness && findingsAmong(possible).includes(true)) witness = sweeping.leastSatisfying(findingsAmong(outputs));
      yield possible;
    }
  }
  const possible = budget.gather(1, until(lengths(), () => stopsAtFinding && witness !== undefined));
  if (process.env.V) console.log(ST, sweeping.layered.circuit.size, process.cpuUsage().user/1000);

  function* counting() {
    const regrouping = new Regrouping(sweeping.layered, budget);
    const decided = sweeping.layered.layers.slice(0, possible.length);
    const layers = [...regrouping.layers(decided.map((layer) => ({ ...layer, outputs: layer.outputs.slice(0, counted) })))];
    const shapes = new Diagrams(budget.check);
    yield* countOutputs(shapes, new Walk(regrouping.layered, layers, shapes).transitions(), budget);
  }
  return {
    possible,
    witness,
    counts: counted > 0 ? budget.gather(1, counting()) : [],
    evaluate: (events) => evaluate(sweeping.layered, events),
  };
};
