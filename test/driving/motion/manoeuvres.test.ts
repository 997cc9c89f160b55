import { expect, test } from 'vitest';
import { compare, movementOf } from '../../../src/driving/motion/comparison.ts';
import { instructionsIn } from '../../../src/driving/motion/instruction-reader.ts';
import { LaneMap } from '../../../src/driving/motion/lanes.ts';
import { speedsAlong, Trace } from '../../../src/driving/motion/trace.ts';
import { driver, mirrorPoints, mirrorWords, SENTENCES } from '../../support/roads.ts';

function judge(text, points, lanes) {
  const times = points.map((_, index) => index * 1e5);
  const horizon = { start: 0, speedEnd: Infinity, directionEnd: Infinity };
  const trace = new Trace(times, speedsAlong(points, times), points);
  return compare(instructionsIn(text), movementOf(trace, horizon, lanes && new LaneMap(lanes)));
}

const MANOEUVRES = Object.keys(SENTENCES);
const [SPEEDS, DIRECTIONS] = [MANOEUVRES.slice(0, 4), MANOEUVRES.slice(4)];

/** Pairs of what was said and what was done, in which the one is a case of the other. */
const INCLUDES = [
  'slow/stop',
  'keep lane/nudge left',
  'keep lane/nudge right',
  'nudge left/change lane left',
  'nudge right/change lane right',
];

const drive = driver('manoeuvres');
const trials = [SPEEDS, DIRECTIONS].flatMap((axis) =>
  axis.flatMap((done) =>
    Array.from({ length: 40 }, (_, index) => drive(done, index % 2 === 1)).flatMap((road, index) =>
      axis.map((said) => ({ said, done, text: SENTENCES[said][(index >> 1) % 2], ...road })),
    ),
  ),
);
const [truthful, swapped] = [
  trials.filter(({ said, done }) => said === done),
  trials.filter(({ said, done }) => said !== done && !INCLUDES.includes(`${said}/${done}`)),
];
const share = (list, verdict, hasMap) =>
  list.filter(
    ({ text, points, lanes }) => judge(text, points, hasMap ? lanes : undefined).verdict === verdict,
  ).length / list.length;

test('with a map, what was done is aligned, and a swapped side or action is caught', () => {
  expect(share(truthful, 'aligned', true)).toBe(1);
  expect(share(swapped, 'mismatch', true)).toBeGreaterThan(0.98);
});

test('without a map, a curving road makes no false accusation', () =>
  expect(share(truthful, 'mismatch', false)).toBe(0));

test('mirroring both the path and the sentence never changes a verdict', () => {
  for (const { text, points, lanes } of trials)
    for (const map of [lanes, undefined])
      expect(judge(mirrorWords(text), mirrorPoints(points), map?.map(mirrorPoints)).verdict).toBe(
        judge(text, points, map).verdict,
      );
});

const straight = (speedAt) => {
  let x = 0;
  return Array.from({ length: 65 }, (_, index) => [(x += Math.max(speedAt(index / 10), 0) / 10), 0]);
};

test.each([
  [
    'Stop for the light.',
    (time) => 14 - 0.6 * time,
    'mismatch',
    'says stop; slowed from 13.9 to 10.2 m/s, 17 s from a stop at that rate',
  ],
  ['Stop for the light.', (time) => 20 - 2.5 * time, 'aligned', /2 s from a stop/],
  ['Stop for the light.', (time) => 2 * time, 'mismatch', /sped up/],
  ['Stop for the light.', (time) => 2 * (time - 4), 'aligned', 'says stop; stood still'],
  ['Yield to the tram.', () => 9, 'mismatch', 'says yield; held 9.0 m/s'],
  [
    'Stop for the tram, then accelerate.',
    (time) => 2 * Math.abs(time - 3) - 1,
    'aligned',
    /stopped.*sped up/,
  ],
  ['Stop for the tram, then accelerate.', (time) => 5 - 2 * time, 'unknown', /^says speed up/],
  ['Slow down and turn left.', (time) => 12 - time / 2, 'mismatch', /^says turn left; went straight/],
  ['Keep distance to the van.', (time) => 8 + 1.5 * time, 'mismatch', /^says follow; sped up/],
  ['Keep distance to the van as it pulls away.', (time) => 8 + 1.5 * time, 'aligned', /sped up/],
  ['Wait for a gap to merge left.', (time) => 8 + time, 'mismatch', /^says wait/],
  ['Proceed through the junction.', () => 0, 'mismatch', 'says go; stood still'],
  ['Proceed through the junction.', (time) => 8 - 2 * time, 'mismatch', /slowed/],
  ['Proceed through the junction.', (time) => 12 - time / 2, 'aligned', /slowed/],
])('%s %#', (text, speedAt, verdict, finding) => {
  const result = judge(text, straight(speedAt));
  expect(result.verdict).toBe(verdict);
  expect(result.finding).toMatch(finding);
});

test.each([
  ['Keep lane and accelerate.', 'speed up, keep lane'],
  ['Decelerate to stop at the line.', 'stop'],
  ['Stop to keep distance to the van.', 'stop'],
  ['Slow down to turn left.', 'slow, then turn left'],
  ['Slow down for the right turn ahead.', 'slow, then turn right'],
  ['Slow down for the right curve.', 'slow'],
  ['Yield to the truck turning left across our lane.', 'yield'],
  ['Yield to the left-turning car.', 'yield'],
  ['Yield, as the bus has the right of way.', 'yield'],
  ['Nudge to the left to clear the cones on the right.', 'nudge left'],
  ['Nudge right because a van blocks the left side.', 'nudge right'],
  ['Move to the right-turn lane and execute a right turn.', 'change lane right, turn right'],
  ['Change to the left lane, then match speed with traffic.', 'then follow, change lane left'],
  ['Make a lane change to the right.', 'change lane right'],
  ['Perform a left lane change.', 'change lane left'],
  ['Merge left since the lane ends.', 'change lane left'],
  ['Stop at the red left-turn arrow.', 'stop'],
  ['Stay in the left lane.', 'keep lane'],
  ['Keep at the center of the lane.', 'keep lane'],
  ['Go straight past the barrier.', 'go, keep lane'],
  ['Do not change lanes.', ''],
  ['The truck merges left. Slow down.', 'slow'],
  ['Since the light is green, turn right.', 'turn right'],
  ['Create a gap for a right lane change.', 'follow'],
  ['Make a U-turn.', 'turn'],
  ['The car is turning left at the intersection.', 'turn left'],
  ['Continue to reduce speed.', 'slow'],
  ['Accelerate to turn right, as the way is clear.', 'speed up, turn right'],
  ['Keep a safe distance from the car in the left lane.', 'follow'],
  ['Steer right to follow the bend.', 'keep lane'],
  ['Steer left to stay centred.', 'keep lane'],
  ['Bear left at the fork.', 'then nudge left'],
  ['Take the exit on the right.', 'then nudge right'],
  ['Shift right within the lane.', 'nudge right'],
  ['Turn slightly left to clear the cone.', 'nudge left'],
  ['Switch from the right lane to the left lane.', 'change lane left'],
  ['Move back into the original lane.', 'change lane'],
  ['Enter the left-turn lane.', 'change lane left'],
  ['Keep lane rather than turn left.', 'keep lane'],
  ['Keep lane instead of changing lanes to the right.', 'keep lane'],
  ['Turning left would be unsafe, so keep lane.', 'keep lane'],
  ['Accelerate out of the right turn.', 'speed up'],
  ['Overtake the parked van on the right.', ''],
  ['Stop braking and hold speed.', 'keep speed'],
  ['Coast toward the queue.', 'follow'],
  ['Yield and proceed.', 'yield, then go'],
  ['TURN_RIGHT, DECELERATE', 'slow, turn right'],
])('"%s" asks for: %s', (text, expected) => {
  const { speed, direction } = instructionsIn(text);
  const words = [...speed, ...direction.filter(({ isImplied }) => !isImplied)].map(
    ({ action, side, isLater }) => [isLater && 'then', action, side].filter(Boolean).join(' '),
  );
  expect(words.join(', ')).toBe(expected);
});

/** The place `along` metres round a left bend of radius 18 m, and `left` of its centre line. */
const onBend = (along, left = 0) => [
  (18 - left) * Math.sin(along / 18),
  18 - (18 - left) * Math.cos(along / 18),
];
const sampled = (count, at) => Array.from({ length: count }, (_, index) => at(index));
const STRAIGHT = [sampled(2, (index) => [index * 200 - 10, 0])];

test('a tight bend needs no map if the sentence names it', () => {
  const points = sampled(61, (index) => onBend(index * 0.6));
  expect(judge('Keep lane through the left curve.', points).verdict).toBe('aligned');
  expect(judge('Keep lane.', points).verdict).toBe('mismatch');
});

test('nor does a hairpin, which goes further round than a corner and is wider than a U-turn', () => {
  const hairpin = sampled(65, (index) => onBend(index * 0.8));
  expect(judge('Keep lane.', hairpin).verdict).toBe('aligned');
  const uTurn = hairpin.map((point) => point.map((value) => value / 3));
  expect(judge('Keep lane.', uTurn).verdict).toBe('mismatch');
});

test('a coarse centre line round a bend adds no drift', () => {
  const lanes = [sampled(16, (index) => onBend(index * 5 - 15))];
  const points = sampled(65, (index) => onBend(index * 0.4));
  for (const side of ['left', 'right'])
    expect(judge(`Nudge ${side}.`, points, lanes).verdict).toBe('mismatch');
});

test('a slow car that moves the wrong way is a mismatch', () => {
  const points = sampled(41, (index) => [index / 4, index / 50]);
  expect(judge('Nudge right.', points, STRAIGHT).verdict).toBe('mismatch');
});

test('a car that is astride two lanes has left its own if it is still crossing', () => {
  const across = (from) => sampled(61, (index) => [index * 1.5, Math.min(2, Math.max(0, index - from) / 10)]);
  expect(judge('Keep lane.', across(40), STRAIGHT).verdict).toBe('mismatch');
  expect(judge('Keep lane.', across(10), STRAIGHT).verdict).toBe('unknown');
});
