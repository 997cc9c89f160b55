// Did the path go where an instruction says?
import { NOT_YET, type Measured } from './alignment.ts';
import type { DirectionAction, DirectionInstruction, Side } from './instructions.ts';
import type { LaneMatch } from './lanes.ts';
import { sharpestTurns, shiftsOf, wanderOf, type Chord } from './path.ts';
import { excursion, extreme, lastOf, swing } from './series.ts';
import { THRESHOLDS } from './thresholds.ts';

const { halfLane, halfCar, nudge, corner, cornerLength, shortest } = THRESHOLDS;
const SIGNS = { left: 1, right: -1 } as const;
const OTHER = { left: 'right', right: 'left' } as const;
const sideOf = (amount: number): Side => (amount < 0 ? 'right' : 'left');

const aligned = (measured: string): Measured => ({ verdict: 'aligned', measured });
const mismatch = (measured: string): Measured => ({ verdict: 'mismatch', measured });
const unknown = (measured: string, reason: string): Measured => ({ verdict: 'unknown', measured, reason });
/** In degrees: roads seldom meet at a more acute angle than this leaves. */
const WIDEST_CORNER = 135;
const NO_MAP = 'without lanes, a curving road could explain it';

/** A path over the horizon, against the lanes if there are any. */
export class Course {
  readonly #turns: Record<Side, number>;
  readonly #length: number;
  /** Across the lanes, or without them from the line on which the path began. */
  readonly #shifts: readonly number[];

  constructor(
    private readonly chords: readonly Chord[],
    private readonly lanes: LaneMatch | undefined,
  ) {
    this.#turns = sharpestTurns(chords);
    this.#length = chords.reduce((sum, { length }) => sum + length, 0);
    this.#shifts = lanes?.shifts ?? shiftsOf(chords);
  }

  get hasLanes(): boolean {
    return this.lanes !== undefined;
  }

  /** The side to which it turned a corner, or else moved by half a lane. */
  get side(): Side | undefined {
    const shift = extreme(this.#shifts);
    return this.#corner ?? (Math.abs(shift) >= halfLane ? sideOf(shift) : undefined);
  }

  judge(instruction: DirectionInstruction, all: readonly DirectionInstruction[]): Measured {
    const { action, side, isLater } = instruction;
    const others = all.filter(
      (other) => other !== instruction && other.action !== 'keep lane' && !other.isImplied,
    );
    if (action === 'keep lane') return this.#keepsLane(instruction, others.length > 0);
    const toward = (side: Side) =>
      action === 'turn' ? this.#turnsTo(side, isLater, others) : this.#movesTo(side, instruction, others);
    if (side) return toward(side);
    const either = [toward('left'), toward('right')];
    return (
      either.find(({ verdict }) => verdict === 'aligned') ?? either.find(({ reason }) => reason) ?? either[0]
    );
  }

  get #heading(): number {
    return this.chords.at(-1)?.heading ?? 0;
  }

  /** A bend of the only road is no corner, however tight. */
  get #corner(): Side | undefined {
    const side = sideOf(this.#turns.left - this.#turns.right);
    const turn = this.#turns[side];
    // With no map, it must be too sharp for most roads' bends.
    const isCorner = this.lanes
      ? turn >= corner && !this.lanes.isOnlyRoad
      : turn >= 1.5 * corner && !this.#isHairpin;
    return isCorner ? side : undefined;
  }

  /** It goes further round than a junction's corner does, and is wider than a U-turn, which is over within a corner's length. */
  get #isHairpin(): boolean {
    const { left, right } = this.#turns;
    return Math.abs(this.#heading) >= WIDEST_CORNER && Math.max(left, right) < WIDEST_CORNER;
  }

  get #turned(): string {
    const heading = this.#heading;
    if (this.chords.length === 0) return 'stood still';
    return Math.abs(heading) < 5
      ? `went straight for ${this.#length.toFixed(0)} m`
      : `turned ${Math.abs(heading).toFixed(0)}° ${sideOf(heading)}`;
  }

  #moved(shift = extreme(this.#shifts)): string {
    if (this.chords.length === 0) return 'stood still';
    if (Math.abs(shift) < 0.05) return 'held its line';
    return `moved ${Math.abs(shift).toFixed(1)} m ${sideOf(shift)}${this.lanes ? ' across the lanes' : ''}`;
  }

  /** With no map, the road is taken for straight only if the path is, or if it steps across by a lane and straightens. */
  #isRoadKnown(action: DirectionAction): boolean {
    if (this.lanes) return true;
    const peak = Math.abs(extreme(this.chords.map(({ heading }) => heading)));
    const isStraight = Math.abs(extreme(this.#shifts)) < (action === 'nudge' ? nudge / 3 : 2 * nudge);
    const shift = Math.abs(lastOf(this.#shifts));
    return (
      isStraight || (Math.abs(this.#heading) < peak / 4 && shift > halfLane + halfCar && shift < 3 * halfLane)
    );
  }

  get #isSteadyBend(): boolean {
    return wanderOf(this.chords) < 2 * nudge;
  }

  #keepsLane({ isLater, isOnBend }: DirectionInstruction, alsoLeavesIt: boolean): Measured {
    if (alsoLeavesIt) {
      // It is kept only before the manoeuvre, or after it.
      const end = this.chords.at(-1)?.seconds ?? 0;
      const kept = this.#shifts.filter((_, index) => {
        const seconds = index === 0 ? 0 : this.chords[index - 1].seconds;
        return isLater ? seconds >= end - shortest / 2 : seconds <= shortest / 2;
      });
      const shift = lastOf(kept) - kept[0];
      return Math.abs(shift) < halfLane ? aligned(this.#moved(shift)) : unknown(this.#moved(shift), NOT_YET);
    }
    if (this.#corner && !isOnBend) return mismatch(this.#turned);
    const shift = extreme(this.#shifts);
    // Coming back to the centre of a lane is not leaving it.
    const strayed = Math.min(Math.abs(shift), Math.abs(shift + (this.lanes?.offset ?? 0)));
    if (strayed < halfLane) return aligned(this.#moved());
    if (!this.#isRoadKnown('keep lane'))
      return this.#isSteadyBend
        ? aligned(`${this.#turned} in a steady bend`)
        : unknown(this.#moved(), NO_MAP);
    return strayed + this.#stillToCome(Math.sign(shift)) < halfLane + halfCar
      ? unknown(this.#moved(), 'it is astride two lanes')
      : mismatch(this.#moved());
  }

  #turnsTo(side: Side, isLater: boolean, others: readonly DirectionInstruction[]): Measured {
    const turns = this.#turns;
    const isAlone = !others.some(({ action }) => action === 'turn');
    const turned = isAlone ? SIGNS[side] * this.#heading : turns[side];
    if (turns[side] >= corner && turned > 0) return aligned(this.#turned);
    if (isAlone && turned <= -corner / 2 && (this.#corner || !this.lanes?.isOnlyRoad || !isLater))
      return mismatch(this.#turned);
    const followedRoad = this.lanes?.isOnlyRoad && Math.abs(extreme(this.#shifts)) < 3 * halfLane;
    if (turned >= corner / 2 && !followedRoad) return aligned(this.#turned);
    const measured =
      followedRoad && turned >= corner / 2 ? `followed the road, which ${this.#turned}` : this.#turned;
    // A car that has slowed to a crawl, or has not come far, may not have reached its corner.
    const isOnItsWay = isLater || this.#length < cornerLength / 2 || this.#hasHalvedItsSpeed;
    return isOnItsWay ? unknown(measured, NOT_YET) : mismatch(measured);
  }

  get #hasHalvedItsSpeed(): boolean {
    const { chords } = this;
    const [first, before, last] = [chords[0], chords[chords.length - 2], chords[chords.length - 1]];
    return last.length / (last.seconds - before.seconds) < first.length / first.seconds / 2;
  }

  #movesTo(
    side: Side,
    { action, isLater, isOnBend }: DirectionInstruction,
    others: readonly DirectionInstruction[],
  ): Measured {
    const sign = SIGNS[side];
    const turnsToo = others.some((other) => other.action === 'turn');
    if (this.#corner && !turnsToo && !isOnBend) return mismatch(this.#turned);
    const shifts = this.#shifts;
    const returnsToo = others.some((other) => other.side !== side);
    const toward = (returnsToo ? swing : excursion)(shifts, sign);
    const away = returnsToo ? 0 : excursion(shifts, SIGNS[OTHER[side]]);
    const offset = this.lanes?.offset ?? 0;
    const isMet =
      action === 'nudge'
        ? // A car may have made its room already, and hold it.
          (toward >= nudge && away < halfLane) || (sign * offset >= 2 * nudge && away < nudge)
        : // It may be part of the way across when the horizon begins, or when it ends.
          toward >= 2 * nudge &&
          toward >= away &&
          toward + Math.abs(offset) + this.#stillToCome(sign) >= halfLane;
    if (isMet) {
      const mayBeRoad =
        !this.lanes &&
        !turnsToo &&
        toward >= halfLane &&
        (Math.abs(this.#heading) >= corner / 2 || this.#isSteadyBend);
      return mayBeRoad ? unknown(this.#moved(), NO_MAP) : aligned(this.#moved(sign * toward));
    }
    const measured = this.#moved(away > toward ? -sign * away : sign * toward);
    if (!this.#isRoadKnown(action)) return unknown(measured, NO_MAP);
    const hasBarelyBegun = this.#length < cornerLength / 2 && away < 2 * nudge;
    const mayStillCome = turnsToo || hasBarelyBegun || (isLater && away < halfLane);
    return mayStillCome ? unknown(measured, NOT_YET) : mismatch(measured);
  }

  /** How much further it would move to one side, were its last second to go on a little. */
  #stillToCome(sign: number): number {
    const end = this.chords.at(-1)?.seconds ?? 0;
    const since = this.chords.findLastIndex(({ seconds }) => seconds <= end - 1);
    return Math.max(0, sign * (lastOf(this.#shifts) - this.#shifts[since + 1])) * shortest;
  }
}
