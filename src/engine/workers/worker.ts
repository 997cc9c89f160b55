import { explain } from '../../base/errors.ts';
import { loadSubject } from '../subject/subject.ts';
import { Evaluator } from '../sweep/evaluator.ts';
import { perform, type Message, type Reply } from './tasks.ts';

/** Tasks come suite by suite, so only the latest few subjects are worth keeping. */
const KEPT = 4;
const evaluators = new Map<number, Evaluator>();

export default async function handle({ id, bundle, folder, ...task }: Message): Promise<Reply> {
  try {
    const evaluator = evaluators.get(id) ?? new Evaluator(loadSubject(bundle), folder);
    evaluators.set(id, evaluator);
    for (const [old, { scalar }] of [...evaluators].slice(0, -KEPT)) {
      scalar.close();
      evaluators.delete(old);
    }
    return { result: await perform(evaluator, task) };
  } catch (error) {
    const { status, message } = explain(error);
    return { status, message };
  }
}
