// The oracle: the rule itself, as a search of the whole history. It should share no logic with the model.
// The fields that it returns are the ones compared.
import type { Event, Parameters } from './events.ts';

export function expected(history: readonly Event[], { attempts }: Parameters) {
  const endsStreak = (end: number) =>
    end + 1 >= attempts && history.slice(end + 1 - attempts, end + 1).every(({ kind }) => kind === 'failure');
  const unlockedAfter = (index: number) => history.slice(index).some(({ kind }) => kind === 'unlock');
  return { locked: history.some((_, index) => endsStreak(index) && !unlockedAfter(index)) };
}

// Optional: a label to count sequences by, which shows that the sweep reached each case.
export const labels = ['locked', 'open'];
export const label = ({ locked }: { locked: boolean }) => (locked ? 'locked' : 'open');
