import { StepsweepError } from '../../../base/errors.ts';
import { Declined } from '../../compiler/declined.ts';
import type { Instrumented } from '../../loader/instrument.ts';
import type { Subject } from '../../subject/contract.ts';
import { OBSERVER_INDEX_BITS } from '../../subject/linked.ts';
import { boundReaderIn } from '../../subject/position.ts';
import { loadSubject } from '../../subject/subject.ts';
import { INDEX_BITS, stepCircuitOf, type StepCircuit } from './step-circuit.ts';

/**
 * Gives the function that compiles one step of a subject, or throws Declined.
 * `observer` is an UPPAAL model's translation for any bound, which is loaded in place of the subject's own.
 */
export async function stepCompilerFor(
  subject: Subject,
  observer: Instrumented | undefined,
): Promise<(checkBudget?: () => void) => StepCircuit> {
  const declining = (cause: string) => () => {
    throw new Declined(cause);
  };
  const { suite, specification } = subject;
  if (!observer) {
    const reader = boundReaderIn(subject);
    return reader
      ? declining(`${reader}, which reads the bound`)
      : (checkBudget) => stepCircuitOf(subject, INDEX_BITS, checkBudget);
  }
  try {
    const { model } = await loadSubject({
      suite,
      model: observer,
      specification: specification.script as Instrumented,
    });
    return (checkBudget) => stepCircuitOf({ ...subject, model }, OBSERVER_INDEX_BITS, checkBudget);
  } catch (error) {
    if (!(error instanceof StepsweepError)) throw error;
    return declining(`this observer at any size: ${error.message}`);
  }
}
