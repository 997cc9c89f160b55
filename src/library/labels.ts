// stepsweep/labels: checking driving annotations.
import * as checkModule from '../driving/labels/check.ts';
import * as extractModule from '../driving/labels/extract.ts';
import * as motionModule from '../driving/motion/motion.ts';
import * as agreementModule from '../driving/review/agreement.ts';
import * as sampleModule from '../driving/review/sample.ts';
import { namingOptions } from './option-names.ts';

export const check = namingOptions(checkModule.check);
export const extract = namingOptions(extractModule.extract);
export const motion = namingOptions(motionModule.motion);
export const agreement = namingOptions(agreementModule.agreement);
export const sample = namingOptions(sampleModule.sample);

export type { CheckResult } from '../driving/labels/check.ts';
export type { ExtractResult } from '../driving/labels/extract.ts';
export type { Case } from '../driving/labels/frames.ts';
export type { Problem, SceneResult } from '../driving/labels/problems.ts';
export type { EventRow } from '../driving/labels/rows.ts';
export type { MotionResult } from '../driving/motion/motion.ts';
export type {
  AgreementOptions,
  CheckOptions,
  MotionOptions,
  SampleOptions,
  SourceOptions,
} from '../driving/options.ts';
export { reportCsv } from '../driving/report/csv.ts';
export { reportHtml } from '../driving/report/html.ts';
export { reportRows } from '../driving/report/rows.ts';
export type { Agreement, QuestionAgreement } from '../driving/review/agreement.ts';
export type { SampleResult } from '../driving/review/sample.ts';
export { ExitStatus, StepsweepError, type ErrorCode } from '../base/errors.ts';
