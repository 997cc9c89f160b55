// The paper's parser (its Table 6). It finds actions and targets, and never reads evidence.
import type { Case } from '../labels/frames.ts';
import type { LegacyEvent } from './legacy.ts';

const ACTIONS = [
  ['stop', 'stop|halt|hold|yield|decelerate|slow down'],
  ['go', 'accelerate|proceed|resume|move forward'],
  ['other', 'maintain speed|keep speed'],
] as const;

function parseStep(id: string, step: string): LegacyEvent[] {
  const [instruction, condition = ''] = step.split(/\b(?:until|once|after)\b/);
  // A word counts where an instruction can stand, and not as a mention.
  const found = ACTIONS.filter(([, words]) =>
    new RegExp(`(?:^\\s*|\\b(?:and|must|should|will|to) )(?:${words})\\b`).test(instruction),
  );
  if (found.length === 0) return [];
  const [[action]] = found;
  const target =
    action === 'stop'
      ? (/\b(?:for|to|behind) (.+)/.exec(instruction)?.[1] ?? condition).trim() || null
      : null;
  const unclear = found.length > 1 || (action === 'stop' && target === null);
  return [{ id, action, target, release: null, precondition: null, unclear }];
}

export function parse({ events }: Case): LegacyEvent[] {
  return events.flatMap(({ event_id, text }) =>
    (text ?? '')
      .toLowerCase()
      .split(/[.;]|(?<!until )\b(?:and )?then\b/)
      .flatMap((step) => parseStep(event_id, step)),
  );
}
