export { array, choice, range, record, union, type Domain, type Infer } from './domain/domain.ts';
export { pin } from './subjects/pins.ts';
