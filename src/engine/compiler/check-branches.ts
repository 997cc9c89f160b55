// Holds a circuit to ordinary JavaScript on every branch of the source, however few sequences take it.
import { internalError } from '../../base/errors.ts';
import { prefixesOf } from '../domain/space.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import { inOrder, signalsOf } from '../results/signals.ts';
import type { Compilation, Unrolled } from './compile.ts';
import { eventOf } from './inputs.ts';
import { SETTINGS_AT_ONCE, Simulation } from './circuit/simulation.ts';
import { findWitnesses, type Witness } from './witnesses.ts';

export function checkBranches(
  compilation: Compilation,
  interpreter: Interpreter,
  seed: string,
): Promise<void> {
  const { circuit, branches, outputs } = compilation;
  return checkSequences(compilation, findWitnesses(circuit, branches.arms, outputs, seed), interpreter);
}

/** Throws unless ordinary JavaScript gives every output of the circuit, on every prefix of some sequences. */
export async function checkSequences(
  { subject, circuit, inputs, outputs }: Unrolled,
  sequences: readonly Witness[],
  interpreter: Interpreter,
): Promise<void> {
  for (let first = 0; first < sequences.length; first += SETTINGS_AT_ONCE) {
    const batch = sequences.slice(first, first + SETTINGS_AT_ONCE);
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
