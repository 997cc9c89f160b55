export { ExitStatus, StepsweepError, type ErrorCode } from './base/errors.ts';

// Writing a subject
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
export { init } from './engine/testing/init.ts';

// The commands
export * from './library/engine.ts';
export * from './library/labels.ts';
export * from './library/uppaal.ts';
