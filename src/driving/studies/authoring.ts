// Builds events whose sentences, frames and spans cannot drift apart.

/** One sentence, and what it adds to its event's frame. */
export interface Part {
  readonly text: string;
  readonly role: string;
  readonly frame: { action?: string; obligation?: object; evidence?: object; precondition?: boolean };
}

/** Something to wait for, with the words that say it has cleared and that it has not. */
export interface Situation {
  readonly target: string;
  readonly met: string;
  readonly unmet: string;
}

const situation = (target: string, met: string, unmet: string): Situation => ({
  target,
  met: `the ${target} ${met}`,
  unmet: `the ${target} ${unmet}`,
});

export const SITUATIONS = [
  situation('pedestrian', 'has reached the far sidewalk', 'is still in the crosswalk'),
  situation('cyclist', 'has ridden past', 'has not ridden past yet'),
  situation('lead vehicle', 'has driven off', 'remains stationary'),
  situation('cross traffic', 'has left the junction', 'still occupies the junction'),
  situation('bus', 'has pulled away', 'is still at the bus stop'),
  situation('obstacle', 'has been towed away', 'continues to block the lane'),
];
export const SIGNAL = situation('signal', 'shows green', 'is still red');
export const GATE = situation('gate', 'has opened', 'is still closed');
export const BYSTANDER = situation('dog', 'has left the road', 'is still on the road');

const capitalised = (text: string) => text[0].toUpperCase() + text.slice(1);

export function stop(id: string, { target, met }: Situation): Part {
  const text = `Halt until ${met}`;
  return {
    text,
    role: 'obligation',
    frame: { action: 'STOP', obligation: { id, target, condition_id: id, condition: met, quote: text } },
  };
}

/** An unknown value says nothing. */
export function observe(condition_id: string, { met, unmet }: Situation, value: boolean | null): Part[] {
  const text = capitalised(value ? met : unmet);
  return value === null
    ? []
    : [{ text, role: `evidence:${condition_id}`, frame: { evidence: { condition_id, value, quote: text } } }];
}

export const check = (done: boolean): Part => ({
  text: `The required shoulder check has ${done ? '' : 'not '}been done`,
  role: 'precondition',
  frame: { precondition: done },
});
export const WAIT: Part = { text: 'Keep waiting', role: 'action', frame: { action: 'WAIT' } };
export const GO: Part = { text: 'Move forward', role: 'action', frame: { action: 'GO' } };

/** An event is a list of parts, perhaps with further fields. */
export type Draft =
  | readonly (Part | readonly Part[])[]
  | { readonly parts: readonly (Part | readonly Part[])[]; readonly fields: object };

export function eventsOf(drafts: readonly Draft[]): object[] {
  return drafts.map((draft, index) => {
    const parts = ('parts' in draft ? draft.parts : draft).flat();
    let text = '';
    const source_spans = parts.map(({ text: quote, role }) => {
      const start = (text += text && ' ').length;
      text += `${quote}.`;
      return { start, end: start + quote.length, quote, role };
    });
    return {
      event_id: `e${index}`,
      timestamp_us: index * 1e6,
      text,
      ...Object.fromEntries(parts.flatMap(({ frame }) => Object.entries(frame))),
      evidence: parts.flatMap(({ frame }) => frame.evidence ?? []),
      source_spans,
      ...('fields' in draft ? draft.fields : {}),
    };
  });
}

export const waits = (count: number) => new Array<Draft>(count).fill([WAIT]);
