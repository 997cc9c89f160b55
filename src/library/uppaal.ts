// stepsweep/uppaal: writing and running UPPAAL observers.
import * as exportModule from '../driving/labels/export.ts';
import type { ExportOptions } from '../driving/options.ts';
import * as verifyModule from '../engine/uppaal/verify.ts';
import { namingOptions, withErrors } from './option-names.ts';

export const exportModels = namingOptions((options: ExportOptions) =>
  exportModule.exportModels(options).then(withErrors),
);
export const verify = namingOptions(verifyModule.verify);

export type { ExportResult } from '../driving/labels/export.ts';
export type { ExportOptions };
export type { Adapter } from '../engine/uppaal/as-model.ts';
export type { Verification, VerifyOptions } from '../engine/uppaal/verify.ts';
export { ExitStatus, StepsweepError, type ErrorCode } from '../base/errors.ts';
