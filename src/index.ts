export { ExitStatus, StepsweepError } from './base/errors.ts';

// Writing a subject, and testing it
export { array, choice, range, record, union } from './engine/domain/builders.ts';
export type { Domain, Infer } from './engine/domain/domain.ts';
export { advanceClock } from './engine/environment/settle.ts';
export {
  defineSubject,
  type FormulaOracle,
  type Implementation,
  type Model,
  type Oracle,
  type SubjectDefinition,
} from './engine/subject/define.ts';
export { ConformanceError, conforms, type Conformance } from './engine/testing/conforms.ts';
export { init } from './engine/testing/init.ts';
export type { Adapter } from './engine/uppaal/as-model.ts';

// The engine's commands
export { audit, type Audit } from './engine/audit/audit.ts';
export { fuzz, type FuzzedSuite, type FuzzResult } from './engine/fuzz/fuzz.ts';
export type { SuiteOptions as Suite } from './engine/manifest/manifest.ts';
export { pin } from './engine/manifest/pins.ts';
export { mutate, type MutationResult } from './engine/mutation/mutate.ts';
export {
  PAPER_MANIFEST,
  type AuditOptions,
  type ConformsOptions,
  type Engine,
  type FuzzOptions,
  type MergeOptions,
  type MutateOptions,
  type ProgressListener as Observer,
  type ProveOptions,
  type ReplayOptions,
  type Shard,
  type SubjectOptions,
  type SweepOptions,
} from './engine/options.ts';
export { prove, type ProveResult } from './engine/prove/prove.ts';
export { replay, type Replay } from './engine/replay/replay.ts';
export type { Counts } from './engine/results/counts.ts';
export type { MismatchRecord } from './engine/results/records.ts';
export type { Trace } from './engine/results/trace.ts';
export type { SuiteSummary, Summary } from './engine/runs/sweep-summary.ts';
export { merge } from './engine/sweep/merge.ts';
export { sweep, type SweepResult } from './engine/sweep/sweep.ts';
export { verify, type Verification, type VerifyOptions } from './engine/uppaal/verify.ts';

// Driving
export { check, type CheckResult } from './driving/labels/check.ts';
export { exportModels, type ExportResult } from './driving/labels/export.ts';
export { extract, type ExtractResult } from './driving/labels/extract.ts';
export type { Case } from './driving/labels/frames.ts';
export type { Problem, SceneResult } from './driving/labels/problems.ts';
export type { EventRow } from './driving/labels/rows.ts';
export { motion, type MotionResult } from './driving/motion/motion.ts';
export type {
  AgreementOptions,
  CheckOptions,
  ExportOptions,
  MotionOptions,
  SampleOptions,
  SourceOptions,
} from './driving/options.ts';
export { reportCsv } from './driving/report/csv.ts';
export { reportHtml } from './driving/report/html.ts';
export { reportRows } from './driving/report/rows.ts';
export { agreement, type Agreement, type QuestionAgreement } from './driving/review/agreement.ts';
export { sample, type SampleResult } from './driving/review/sample.ts';
export { paper, type PaperOptions, type PaperResult } from './driving/studies/paper.ts';
