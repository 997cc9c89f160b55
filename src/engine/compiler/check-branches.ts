// Holds a circuit to ordinary JavaScript on every branch of the source, however few sequences take it.
import { internalError } from '../../base/errors.ts';
import { prefixesOf } from '../domain/space.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import { inOrder, signalsOf } from '../results/signals.ts';
import type { Compilation } from './compile.ts';
import { eventOf } from './inputs.ts';
import { SETTINGS_AT_ONCE, Simulation } from './circuit/simulation.ts';
import { findWitnesses } from './witnesses.ts';

export async function checkBranches(
  { subject, circuit, inputs, outputs, branches }: Compilation,
  interpreter: Interpreter,
  seed: string,
): Promise<void> {
  const witnesses = findWitnesses(circuit, branches.arms, outputs, seed);
  for (let batch; (batch = witnesses.splice(0, SETTINGS_AT_ONCE)).length > 0;) {
    const simulation = new Simulation(
      circuit,
      batch.map(({ setting }) => setting),
    );
    const runs = batch.flatMap(({ setting, length }, lane) =>
      prefixesOf(inputs.slice(0, length).map((input) => eventOf(input, setting))).map((history) => ({
        lane,
        history,
      })),
    );
    const plain = await interpreter.examine(
      runs.map(({ history }) => history),
      (outcome) => inOrder(signalsOf(outcome, subject)),
    );
    const wrong = runs.find(({ lane, history }, run) =>
      inOrder(outputs[history.length - 1]).some(
        (gate, index) => simulation.holds(gate, lane) !== plain[run][index],
      ),
    );
    if (wrong)
      throw internalError(
        `the engines disagree on suite ${subject.suite.name}, rank ${subject.space.rank(wrong.history)}: ` +
          `the circuit differs from ordinary JavaScript on ${JSON.stringify(wrong.history)}. ` +
          'A sweep with --engine scalar avoids the compiler',
      );
  }
}
