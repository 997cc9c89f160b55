// A case's verdict, and each of its problems with the words behind it.
import { slicerFor, type Case, type Span } from './frames.ts';
import type { Change, Judge, Listener, ProblemKind, Said } from './judge.ts';
import type { Move } from './moves.ts';

export type Verdict = ProblemKind | 'consistent';
export type Reason = 'UNRELEASED_OBLIGATION' | 'PRECONDITION_FALSE' | 'RELEASE_EVIDENCE_MISSING';

/** What a reader should do about each verdict (the paper's Table 23). */
export const REVIEW: Readonly<Record<Verdict, string>> = {
  contradiction:
    'Confirm that the unmet phrase and the GO are about one target and condition; otherwise fix the frame',
  insufficient: "Request the missing observation or annotation; another condition's evidence cannot stand in",
  consistent: 'Holds for the stated obligations only',
};

/** Ordinary driving reads so, which makes it a note and no cause to reread a scene. */
export const SLOWING_NOTE = 'Slowed for something and later sped up, with no word that it had cleared';

export interface Phrase {
  readonly event: string;
  /** Null where the frames have no text. */
  readonly quote: string | null;
}

export interface Problem {
  readonly kind: ProblemKind;
  readonly reason: Reason;
  readonly event: string;
  /** The step within that event, from 0. */
  readonly step: number;
  /** Null for a precondition. */
  readonly obligation: string | null;
  readonly target: string | null;
  /** Present if the obligation was only ever to slow down. */
  readonly slowing?: true;
  readonly review: string;
  readonly phrases: {
    readonly obligation: Phrase | null;
    /** The last evidence on its own condition. */
    readonly evidence: Phrase | null;
    /** Without that, the last evidence on anything else since the obligation began. It releases nothing. */
    readonly nearest?: Phrase;
    readonly go: Phrase;
  };
}

export interface SceneResult {
  readonly id: string;
  readonly verdict: Verdict;
  /** The first problem of the verdict's kind. */
  readonly first: Pick<Problem, 'event' | 'obligation' | 'reason'> | null;
  readonly problems: readonly Problem[];
  /** The events that failed the dataset's own quality check, if any. They are judged all the same. */
  readonly failedQuality?: readonly string[];
  /** Present if the case states what to expect. */
  readonly expectation?: { readonly met: boolean; readonly differences: readonly string[] };
}

/** What happened to an obligation, for its timeline. */
export type Mark = (
  what: Change | ProblemKind,
  move: Move,
  obligation: { id: string; target?: string | null } | undefined,
) => void;

function phraseOf({ event, step }: Move, role: Span['role'], given?: string | null): Phrase {
  const quote = given ?? step.source_spans.find((span) => span.role === role)?.quote ?? event.text ?? null;
  return { event: event.event_id, quote };
}

/** The sentence of an event's text in which its action stands, from the action on. */
function goPhraseOf({ event, step }: Move): Phrase {
  const action = step.source_spans.find(({ role }) => role === 'action');
  const text = event.text ?? null;
  const quote =
    action && text
      ? action.quote +
        slicerFor(text)(action.end)
          .split(/[.!?;](?!\d)/, 1)[0]
          .trimEnd()
      : text;
  return { event: event.event_id, quote };
}

export const expectedVerdict = ({ expected }: Case) =>
  expected?.verdict === 'UNKNOWN' ? 'insufficient' : expected?.verdict.toLowerCase();

function differencesFrom(found: Case, verdict: Verdict, first: SceneResult['first']): string[] | undefined {
  const { expected } = found;
  if (!expected) return undefined;
  const pairs = [
    ['verdict', expectedVerdict(found), verdict],
    ...(first
      ? [
          ['event', expected.issue_event_id, first.event],
          ['reason', expected.reason?.trim().toUpperCase(), first.reason],
          // The paper's file names the case's obligation even where the precondition is at fault.
          ['obligation', first.obligation && expected.obligation_id, first.obligation],
        ]
      : []),
  ];
  return pairs.flatMap(([field, wanted, given]) =>
    wanted && wanted !== given ? [`${field}: expected ${wanted}, found ${given}`] : [],
  );
}

/** `source` names the file, for messages. */
export function judgeCase(judge: Judge, found: Case, source: string, mark?: Mark): SceneResult {
  const problems: Problem[] = [];
  // Problems share their phrases, since a long scene has many of the one for each of the other.
  const shared = new Map<Said | Move, Phrase>();
  const said = (words: Said, role: string) =>
    shared.getOrInsertComputed(words, () => phraseOf(words.move, role, words.quote));
  const evidence = (words: Said) =>
    said(words, words.condition === undefined ? 'precondition' : `evidence:${words.condition}`);

  const listener: Listener = {
    change: mark && ((change, move, { obligation }) => mark(change, move, obligation)),
    problem(kind, move, { slot, latest, any }) {
      const since = slot?.created.index ?? 0;
      const own = latest && (kind === 'contradiction' || latest.index >= since) ? latest : undefined;
      const nearest = own ? undefined : any && any.index >= since ? any : latest;
      mark?.(kind, move, slot?.obligation);
      problems.push({
        kind,
        reason: !slot
          ? 'PRECONDITION_FALSE'
          : kind === 'contradiction'
            ? 'UNRELEASED_OBLIGATION'
            : 'RELEASE_EVIDENCE_MISSING',
        event: move.event.event_id,
        step: move.stepIndex,
        obligation: slot?.obligation.id ?? null,
        target: slot?.obligation.target ?? null,
        slowing: slot?.isSlowing || undefined,
        review: REVIEW[kind],
        phrases: {
          obligation: slot ? said(slot.created, 'obligation') : null,
          evidence: own ? evidence(own) : null,
          nearest: nearest && evidence(nearest),
          go: shared.getOrInsertComputed(move, () => goPhraseOf(move)),
        },
      });
    },
  };
  judge.run(found, listener, `${source}, case ${found.case_id}`);

  const worst = problems.find(({ kind }) => kind === 'contradiction') ?? problems.at(0);
  const verdict = worst?.kind ?? 'consistent';
  const first = worst ? { event: worst.event, obligation: worst.obligation, reason: worst.reason } : null;
  const failed = found.events
    .filter(({ quality_pass }) => quality_pass === false)
    .map(({ event_id }) => event_id);
  const differences = differencesFrom(found, verdict, first);
  return {
    id: found.case_id,
    verdict,
    first,
    problems,
    failedQuality: failed.length > 0 ? failed : undefined,
    expectation: differences && { met: differences.length === 0, differences },
  };
}

export function titleOf({ reason, obligation, target }: Problem): string {
  if (reason === 'PRECONDITION_FALSE') return 'Went while a precondition was false';
  const name = target ?? `obligation ${obligation ?? ''}`;
  return reason === 'UNRELEASED_OBLIGATION'
    ? `Went while still waiting for: ${name}`
    : `Went with no word of release: ${name}`;
}

export const onlySlowed = ({ verdict, problems }: SceneResult) =>
  verdict === 'insufficient' && problems.every(({ slowing }) => slowing);

/** Contradictions first, then unreleased stops and yields, then slowing, then the rest. */
function severityOf(scene: SceneResult): number {
  return onlySlowed(scene) ? 2 : { contradiction: 0, insufficient: 1, consistent: 3 }[scene.verdict];
}

export const worstFirst = <Scene extends SceneResult>(scenes: readonly Scene[]): Scene[] =>
  [0, 1, 2, 3].flatMap((severity) => scenes.filter((scene) => severityOf(scene) === severity));
