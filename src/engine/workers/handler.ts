import { explain } from '../../base/errors.ts';
import { watchGlobals } from '../heap/global-state.ts';
import { pulse } from '../interpreter/drive.ts';
import { loadSubject } from '../subject/subject.ts';
import { Evaluator } from '../sweep/evaluator.ts';
import { perform, type Message, type Reply } from './tasks.ts';

/** Tasks come suite by suite, so only the latest few subjects are worth keeping. */
const KEPT = 4;
const evaluators = new Map<number, Evaluator>();

watchGlobals();

export async function handle({ id, subject, beats, ...task }: Message): Promise<Reply> {
  try {
    pulse.beats = beats;
    let evaluator = evaluators.get(id);
    if (!evaluator) {
      if (!subject) return { needsSubject: true };
      evaluator = new Evaluator(await loadSubject(subject.source, subject.survey), subject.folder);
      evaluators.set(id, evaluator);
    }
    for (const [old, { interpreter }] of [...evaluators].slice(0, -KEPT)) {
      interpreter.close();
      evaluators.delete(old);
    }
    return await perform(evaluator, task);
  } catch (error) {
    const { status, message } = explain(error);
    return { status, message };
  }
}
