// The keys of a scene that gets no verdict, so that its events still have rows.
import { collecting } from '../../base/errors.ts';
import { nameIn, numberIn } from '../tables/cells.ts';
import { isRow, type Row } from '../tables/entry.ts';
import type { Clip } from './clips.ts';
import type { Case, Event } from './frames.ts';
import { caseIdOf } from './parse-case.ts';

export type EventKeys = Pick<Event, 'event_id' | 'timestamp_us' | 'rollout' | 'text'>;

export interface SceneKeys extends Pick<Case, 'case_id' | 'clip_id'> {
  readonly events: readonly EventKeys[];
}

export const keysOfClip = ({ id, clipId, sentences }: Clip): SceneKeys => ({
  case_id: id,
  clip_id: clipId,
  events: sentences.map(({ text, time, rollout }, index) => ({
    event_id: `e${index}`,
    timestamp_us: time,
    rollout,
    text: text || null,
  })),
});

const nameOf = (value: unknown) => collecting([], () => nameIn(value, String));

/** As much as can be read of a bad case of frames. With no list of events, it has one that is empty. */
export function keysOfBadCase(document: unknown, number: number): SceneKeys {
  const fields = isRow(document) ? document : {};
  const isNamed = (fields.case_id ?? fields.clip_id) !== undefined;
  const events: unknown[] = Array.isArray(fields.events) ? fields.events : isNamed ? [{}] : [];
  return {
    case_id: caseIdOf(document, number),
    clip_id: nameOf(fields.clip_id),
    events: events.map((event, index) => {
      const { event_id, timestamp_us, rollout, text } = isRow(event) ? event : ({} as Row);
      return {
        event_id: nameOf(event_id) ?? `e${index}`,
        timestamp_us: collecting([], () => numberIn(timestamp_us, String)),
        rollout: nameOf(rollout),
        text: typeof text === 'string' ? text : null,
      };
    }),
  };
}
