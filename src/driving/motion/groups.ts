// Rollouts of one clip and instant are alternatives. They disagree where they point opposite ways.
import type { Movement } from './comparison.ts';
import { paceOf, type Instructions, type Side } from './instructions.ts';
import { interned } from './interned.ts';
import { lastOf } from './series.ts';
import { THRESHOLDS } from './thresholds.ts';
import type { Direction } from './trace.ts';

/** Which way a rollout leans, first in its words and then in its path. */
export interface Leaning {
  readonly saysSide?: Side;
  readonly saysPace?: Direction;
  readonly side?: Side;
  readonly pace?: Direction;
}

export interface Group {
  readonly clip_id: string;
  readonly timestamp_us: number | null;
  /** The scenes of its rollouts. */
  readonly scenes: readonly string[];
  /** Such as "2 say left, and 1 says right". It is empty if they agree. */
  readonly disagreements: readonly string[];
}

export function leaningOf({ speed, direction }: Instructions, { speeds, course }: Movement): Leaning {
  const change = speeds ? lastOf(speeds) - speeds[0] : 0;
  return interned({
    saysSide: direction.find(({ side, isImplied }) => side && !isImplied)?.side,
    saysPace: speed
      .filter(({ isLater }) => !isLater)
      .map(paceOf)
      .find(Boolean),
    side: course?.side,
    pace: Math.abs(change) < THRESHOLDS.speedChange ? undefined : change < 0 ? 'slower' : 'faster',
  });
}

const OPPOSITES = [
  ['saysSide', 'say', 'says', 'left', 'right'],
  ['saysPace', 'say', 'says', 'slower', 'faster'],
  ['side', 'go', 'goes', 'left', 'right'],
  ['pace', 'go', 'goes', 'slower', 'faster'],
] as const;

function disagreementsAmong(leanings: readonly Leaning[]): string[] {
  return OPPOSITES.flatMap(([key, plural, singular, ...ways]) => {
    const counts = ways.map((way) => leanings.filter((leaning) => leaning[key] === way).length);
    return counts.includes(0)
      ? []
      : counts
          .map((count, index) => `${count} ${count === 1 ? singular : plural} ${ways[index]}`)
          .join(', and ');
  });
}

export interface Member {
  readonly clip: string;
  readonly time: number | null;
  readonly scene: string;
  readonly leaning: Leaning;
}

/** The instants that have more than one rollout. */
export function groupsOf(members: Iterable<Member>): Group[] {
  const instants = Map.groupBy(members, ({ time, clip }) => `${time} ${clip}`);
  return [...instants.values()]
    .filter(({ length }) => length > 1)
    .map((group) => ({
      clip_id: group[0].clip,
      timestamp_us: group[0].time,
      scenes: group.map(({ scene }) => scene),
      disagreements: interned(disagreementsAmong(group.map(({ leaning }) => leaning))),
    }));
}
