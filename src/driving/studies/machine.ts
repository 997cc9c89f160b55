// The paper's per-condition machine: a second opinion that shares nothing with the models.
import { conditionOf, obligationsOf, preconditionOf } from '../labels/frames.ts';
import type { Path } from './outcome.ts';

export const perConditionMachine: Path = ({ events }) => {
  const awaited = new Set<string>();
  const known = new Map<string, boolean>();
  let mayGo = true;
  let doubt: string | undefined;
  for (const event of events) {
    for (const obligation of obligationsOf(event)) awaited.add(conditionOf(obligation));
    for (const { condition_id, value } of event.evidence) if (value !== null) known.set(condition_id, value);
    for (const condition of awaited) if (known.get(condition)) awaited.delete(condition);
    mayGo = preconditionOf(event)?.value ?? mayGo;
    if (event.action !== 'GO') continue;
    if (!mayGo || [...awaited].some((condition) => known.has(condition)))
      return { verdict: 'contradiction', event: event.event_id };
    if (awaited.size > 0) doubt ??= event.event_id;
  }
  return { verdict: doubt ? 'insufficient' : 'consistent', event: doubt };
};
