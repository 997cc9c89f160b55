// stepsweep/uppaal: writing and running UPPAAL observers.
import * as exportModule from '../driving/labels/export.ts';
import * as verifyModule from '../engine/uppaal/verify.ts';
import { namingOptions } from './option-names.ts';

export const exportModels = namingOptions(exportModule.exportModels);
export const verify = namingOptions(verifyModule.verify);

export type { ExportResult } from '../driving/labels/export.ts';
export type { ExportOptions } from '../driving/options.ts';
export type { Adapter } from '../engine/uppaal/as-model.ts';
export type { Verification, VerifyOptions } from '../engine/uppaal/verify.ts';
export { ExitStatus, StepsweepError, type ErrorCode } from '../base/errors.ts';
