// The wording that the terminal and the page share.
import type { Intake } from '../labels/cases.ts';
import { titleOf, type Problem, type SceneResult } from '../labels/problems.ts';
import { counted } from '../../base/text.ts';

export const some = (names: readonly string[]) =>
  names.slice(0, 10).join(', ') + (names.length > 10 ? ', …' : '');

export function intakeNotes({
  extracted,
  noText,
  noAction,
  unread,
  partlyRead,
  noTarget,
  unjudged,
}: Readonly<Intake>): string[] {
  const named = (events: Intake['unread']) => some(events.map(({ scene, event }) => `${scene} ${event}`));
  return [
    extracted &&
      'The sentences were read by rule, and may be misread; the extract command writes out the reading to correct.',
    noText > 0 && `${counted(noText, 'record')} had no text.`,
    noAction > 0 && `${counted(noAction, 'sentence')} had no recognised action.`,
    unread.length > 0 && `Nothing was understood of ${named(unread)}.`,
    partlyRead !== undefined && `One of the actions was not recognised in ${named(partlyRead)}.`,
    noTarget > 0 && `${counted(noTarget, 'stop or yield', 'stops or yields')} named nothing that can clear.`,
    unjudged.length > 0 &&
      `${counted(unjudged.length, 'scene')} had no text or no recognised action, and so no verdict: ${some(unjudged.map(({ id }) => id))}.`,
  ].filter((note) => note !== false);
}

export const PHRASE_NAMES = ['obligation', 'evidence', 'nearest', 'go'] as const;
export type PhraseName = (typeof PHRASE_NAMES)[number];

/** The problems of one obligation that have the same reason and evidence. */
export interface ProblemGroup {
  readonly kind: Problem['kind'];
  /** Whether it is only that the car slowed, and later sped up. */
  readonly isSlowing: boolean;
  readonly title: string;
  readonly events: readonly string[];
  readonly phrases: readonly { readonly name: PhraseName; readonly event: string; readonly quote: string }[];
}

/** A GO that is repeated is one thing to review. */
export function groupProblems({ problems }: SceneResult): ProblemGroup[] {
  const groups = Map.groupBy(problems, ({ reason, obligation, phrases }) =>
    JSON.stringify([reason, obligation, phrases.obligation?.event, phrases.evidence?.event]),
  );
  return [...groups.values()]
    .map((group): ProblemGroup => {
      const [{ kind, phrases }] = group;
      return {
        kind,
        isSlowing: kind === 'insufficient' && group.every(({ slowing }) => slowing),
        title: titleOf(group[0]),
        events: [...new Set(group.map(({ event }) => event))],
        phrases: PHRASE_NAMES.flatMap((name) => {
          const phrase = phrases[name];
          return phrase ? { name, event: phrase.event, quote: phrase.quote ?? '' } : [];
        }),
      };
    })
    .sort((a, b) => a.kind.localeCompare(b.kind));
}
