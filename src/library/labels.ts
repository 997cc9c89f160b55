// stepsweep/labels: checking driving annotations.
import * as checkModule from '../driving/labels/check.ts';
import * as extractModule from '../driving/labels/extract.ts';
import * as motionModule from '../driving/motion/motion.ts';
import type {
  AgreementOptions,
  CheckOptions,
  MotionOptions,
  SampleOptions,
  SourceOptions,
} from '../driving/options.ts';
import * as agreementModule from '../driving/review/agreement.ts';
import * as sampleModule from '../driving/review/sample.ts';
import { namingOptions, reworded, withErrors } from './option-names.ts';

const withNotes = <Figures extends agreementModule.QuestionAgreement>(figures: Figures): Figures => ({
  ...figures,
  notes: figures.notes.map(reworded),
});

export const check = namingOptions((options: CheckOptions) => checkModule.check(options).then(withErrors));
export const extract = namingOptions((options: SourceOptions) =>
  extractModule.extract(options).then(withErrors),
);
export const sample = namingOptions((options: SampleOptions) =>
  sampleModule.sample(options).then(withErrors),
);

export const motion = namingOptions(async (options: MotionOptions): Promise<motionModule.MotionResult> => {
  const result = withErrors(await motionModule.motion(options));
  return {
    ...result,
    scenes: result.scenes.map((scene) =>
      scene.problem ? { ...scene, problem: reworded(scene.problem) } : scene,
    ),
    text: result.text && withErrors(result.text),
  };
});

export const agreement = namingOptions((options: AgreementOptions): agreementModule.Agreement => {
  const result = withNotes(agreementModule.agreement(options));
  return { ...result, questions: result.questions.map(withNotes) };
});

export type { CheckResult } from '../driving/labels/check.ts';
export type { ExtractResult } from '../driving/labels/extract.ts';
export type { Case } from '../driving/labels/frames.ts';
export type { Problem, SceneResult } from '../driving/labels/problems.ts';
export type { EventRow } from '../driving/labels/rows.ts';
export type { MotionResult } from '../driving/motion/motion.ts';
export type { AgreementOptions, CheckOptions, MotionOptions, SampleOptions, SourceOptions };
export { reportCsv } from '../driving/report/csv.ts';
export { reportHtml } from '../driving/report/html.ts';
export { reportRows } from '../driving/report/rows.ts';
export type { Agreement, QuestionAgreement } from '../driving/review/agreement.ts';
export type { SampleResult } from '../driving/review/sample.ts';
export { ExitStatus, StepsweepError, type ErrorCode } from '../base/errors.ts';
