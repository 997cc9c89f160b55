// The four assumptions under which the paper's §4.4 says that its two models give the same verdict.
import type { DrivingEvent } from '../../../enumerators/both.ts';

type History = readonly DrivingEvent[];

const createdBy = (history: History, end: number, slot: number) =>
  history.slice(0, end).some(({ creates }) => creates === slot);

const ASSUMPTIONS = {
  'created-once': (history: History) =>
    history.every(({ creates }, index) => creates === null || !createdBy(history, index, creates)),
  'no-early-evidence': (history: History) =>
    history.every(({ observed }, index) =>
      observed.every((value, slot) => value === null || createdBy(history, index + 1, slot)),
    ),
  'persistent-links': (history: History) =>
    history.every(({ boundary }) => boundary === null || boundary.every((link) => link === 'PERSISTENT')),
  'no-false-precondition': (history: History) => history.every(({ precondition }) => precondition !== false),
};

/** The parameter `without` names an assumption to drop, or is "none". */
export function assume(history: History, { without }: { readonly without: string }): boolean {
  if (without !== 'none' && !Object.keys(ASSUMPTIONS).includes(without))
    throw new RangeError(`there is no assumption ${without}`);
  return Object.entries(ASSUMPTIONS).every(([name, holds]) => name === without || holds(history));
}
