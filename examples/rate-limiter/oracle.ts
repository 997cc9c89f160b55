// The rule, with no ring: a request is admitted if it fits beside those admitted less than a window ago.
import type { Parameters, Request } from './events.ts';

function isAdmitted(history: readonly Request[], index: number, parameters: Parameters): boolean {
  let used = history[index].cost;
  let age = history[index].ticks;
  for (let earlier = index - 1; earlier >= 0 && age < parameters.window; earlier--) {
    if (isAdmitted(history, earlier, parameters)) used += history[earlier].cost;
    age += history[earlier].ticks;
  }
  return used <= parameters.limit;
}

export function expected(history: readonly Request[], parameters: Parameters) {
  return { admitted: isAdmitted(history, history.length - 1, parameters) };
}

export const labels = ['admitted', 'refused'];
export const label = ({ admitted }: { admitted: boolean }) => (admitted ? 'admitted' : 'refused');
