// Holds a circuit to ordinary JavaScript on every branch of the source, however few sequences take it.
import { internalError } from '../../base/errors.ts';
import { prefixesOf } from '../domain/space.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import { inOrder, signalsOf } from '../results/signals.ts';
import type { Compilation } from './compile.ts';
import { eventOf } from './inputs.ts';
import { SETTINGS_AT_ONCE, Simulation } from './simulation.ts';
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
    for (const [lane, { setting, length }] of batch.entries()) {
      const histories = prefixesOf(inputs.slice(0, length).map((input) => eventOf(input, setting)));
      const plain = await interpreter.examine(histories, (outcome) => inOrder(signalsOf(outcome, subject)));
      const wrong = plain.findIndex((signals, time) =>
        inOrder(outputs[time]).some((gate, index) => simulation.holds(gate, lane) !== signals[index]),
      );
      if (wrong >= 0)
        throw internalError(
          `the engines disagree on suite ${subject.suite.name}, rank ${subject.space.rank(histories[wrong])}: ` +
            `the circuit differs from ordinary JavaScript on ${JSON.stringify(histories[wrong])}. ` +
            'A sweep with --engine scalar avoids the compiler',
        );
    }
  }
}
