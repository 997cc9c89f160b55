// What exploring found, in words.
import { counted } from '../../base/text.ts';
import type { Separator } from '../explore/diagnose.ts';
import { show } from '../results/trace-text.ts';
import type { Exploration } from './proof.ts';

const ADVICE: Record<Separator['kind'], string> = {
  size: 'To bound what grows, have `enabled` rule out the events that would take it past a limit. A cache or a log that changes no answer can go in `ignore`.',
  counter:
    'If the code never acts on a value that grows, such as a statistic or an id, name it in `ignore`; otherwise bound it with `enabled`.',
  values: 'Use fewer different values in the events, or name in `ignore` what the code never acts on.',
  time: 'Code that reads the clock can tell any two times apart. Bound the time with `enabled`.',
  opaque:
    'States that hold such a thing are never merged. Keep it out of the state between events, or name it in `ignore` if it makes no difference.',
  position: 'States then merge only within one length. Keep what it needs in the state instead.',
};

export function keptApartText({ keptApartBy = [] }: Partial<Exploration>): string[] {
  if (keptApartBy.length === 0) return [];
  return [
    'What keeps the states apart:',
    ...keptApartBy.map(
      ({ path, kind, detail }) =>
        `  ${path} ${kind === 'opaque' ? `cannot be seen into: ${detail}` : detail}`,
    ),
    ...new Set(keptApartBy.map(({ kind }) => ADVICE[kind])),
    'Or give the subject a length.',
  ];
}

/** What the result rests on. */
export function trustText({ collisionChance, ignored }: Partial<Exploration>): string[] {
  if (collisionChance === undefined) return [];
  return [
    `The chance that two states shared a hash is below 10^${Math.ceil(Math.log10(collisionChance))}.`,
    ...(ignored
      ? [`This holds only if ${ignored.join(' and ')} can make no difference, as the subject says.`]
      : []),
  ];
}

const MOST_SHOWN = 8;
const someOf = (items: readonly string[]) =>
  items.slice(0, MOST_SHOWN).join(', ') +
  (items.length > MOST_SHOWN ? ` and ${items.length - MOST_SHOWN} more` : '');

export function exercisedText({ exercised }: Partial<Exploration>): string[] {
  const { neverEnabled = [], neverChangedState = [], files = [] } = exercised ?? {};
  const events = (title: string, list: readonly unknown[]) =>
    list.length > 0 ? [`${title}: ${someOf(list.map(show))}`] : [];
  const lines = (what: string, list: readonly number[]) =>
    list.length > 0 ? [`  ${what} on line${list.length > 1 ? 's' : ''} ${someOf(list.map(String))}`] : [];
  return [
    ...events('Never enabled', neverEnabled),
    ...events('Never changed the state', neverChangedState),
    ...files.flatMap(({ file, branches, reached, unreachedBranches, uncalledFunctions }) => [
      `${file}: reached ${reached} of ${counted(branches, 'branch', 'branches')}`,
      ...lines('never took the branches', unreachedBranches),
      ...lines('never called the functions', uncalledFunctions),
    ]),
  ];
}
