// The engine's commands, as the library gives them.
import * as auditModule from '../engine/audit/audit.ts';
import * as fuzzModule from '../engine/fuzz/fuzz.ts';
import * as mutateModule from '../engine/mutation/mutate.ts';
import * as proveModule from '../engine/prove/prove.ts';
import * as replayModule from '../engine/replay/replay.ts';
import * as mergeModule from '../engine/sweep/merge.ts';
import * as sweepModule from '../engine/sweep/sweep.ts';
import * as conformsModule from '../engine/testing/conforms.ts';
import * as paperModule from '../driving/studies/paper.ts';
import { namingOptions } from './option-names.ts';

export const audit = namingOptions(auditModule.audit);
export const fuzz = namingOptions(fuzzModule.fuzz);
export const mutate = namingOptions(mutateModule.mutate);
export const prove = namingOptions(proveModule.prove);
export const replay = namingOptions(replayModule.replay);
export const merge = namingOptions(mergeModule.merge);
export const sweep = namingOptions(sweepModule.sweep);
export const conforms = namingOptions(conformsModule.conforms);
export const paper = namingOptions(paperModule.paper);

export type { Audit } from '../engine/audit/audit.ts';
export type { FuzzedSuite, FuzzResult } from '../engine/fuzz/fuzz.ts';
export type { SuiteOptions as Suite } from '../engine/manifest/manifest.ts';
export { pin } from '../engine/manifest/pins.ts';
export type { MutationResult } from '../engine/mutation/mutate.ts';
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
} from '../engine/options.ts';
export type { ProveResult } from '../engine/prove/prove.ts';
export type { Replay } from '../engine/replay/replay.ts';
export type { Counts } from '../engine/results/counts.ts';
export type { MismatchRecord } from '../engine/results/records.ts';
export type { Trace } from '../engine/results/trace.ts';
export type { SuiteSummary, Summary } from '../engine/runs/sweep-summary.ts';
export type { SweepResult } from '../engine/sweep/sweep.ts';
export { ConformanceError, type Conformance } from '../engine/testing/conforms.ts';
export type { PaperOptions, PaperResult } from '../driving/studies/paper.ts';
