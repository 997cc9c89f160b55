// The wording that the terminal and the page share.
import type { Intake } from '../labels/cases.ts';
import { titleOf, type SceneResult } from '../labels/problems.ts';
import { counted } from '../../base/text.ts';
import type { PageProblem } from './page-data.ts';

export const some = (names: readonly string[]) =>
  names.slice(0, 10).join(', ') + (names.length > 10 ? ', …' : '');

export function intakeNotes({
  extracted,
  noText,
  noAction,
  unread,
  noTarget,
  unjudged,
}: Readonly<Intake>): string[] {
  return [
    extracted &&
      'The frames were extracted from the sentences by rule, and may be wrong; the extract command writes them out to correct.',
    noText > 0 && `${counted(noText, 'record')} had no text.`,
    noAction > 0 && `${counted(noAction, 'sentence')} had no recognised action.`,
    unread.length > 0 &&
      `Nothing was understood of ${some(unread.map(({ scene, event }) => `${scene} ${event}`))}.`,
    noTarget > 0 && `${counted(noTarget, 'stop or yield', 'stops or yields')} named nothing that can clear.`,
    unjudged.length > 0 &&
      `${counted(unjudged.length, 'scene')} had no text or no recognised action, and so no verdict: ${some(unjudged.map(({ id }) => id))}.`,
  ].filter((note) => note !== false);
}

/** A GO that is repeated is one thing to review. */
export function groupProblems({ problems }: SceneResult): PageProblem[] {
  const groups = new Map<string, PageProblem>();
  for (const problem of problems) {
    const { kind, reason, event, phrases } = problem;
    const key = JSON.stringify([
      reason,
      problem.obligation,
      phrases.obligation?.event,
      phrases.evidence?.event,
    ]);
    const known = groups.get(key);
    if (known) {
      if (known.events.at(-1) !== event) known.events.push(event);
      continue;
    }
    const labelled = [
      ['obligation', 'obligation', phrases.obligation],
      ['evidence', kind === 'contradiction' ? 'unmet' : '', phrases.evidence],
      ['nearest evidence', '', phrases.nearest],
      ['GO', 'go', phrases.go],
    ] as const;
    groups.set(key, {
      kind,
      title: titleOf(problem),
      events: [event],
      phrases: labelled.flatMap(([label, role, phrase]) =>
        phrase ? [[label, role, phrase.event, phrase.quote ?? ''] as const] : [],
      ),
    });
  }
  return [...groups.values()].sort((a, b) => a.kind.localeCompare(b.kind));
}
