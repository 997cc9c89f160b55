// Generated roads, and paths on them whose manoeuvres are known.
import { seededRandom } from '../../src/base/random.ts';

const LANE = 3.5;
const POSES = 65;
const ease = (share) => (1 - Math.cos(Math.PI * Math.min(Math.max(share, 0), 1))) / 2;

/** The point at a distance along a road of even curvature, and a distance to the left of it. */
function onRoad(curvature, along, left) {
  if (curvature === 0) return [along, left];
  const [angle, radius] = [along * curvature, 1 / curvature - left];
  return [radius * Math.sin(angle), 1 / curvature - radius * Math.cos(angle)];
}

export const SENTENCES = {
  stop: ['Stop for the red light.', 'The car comes to a halt behind the bus.'],
  slow: ['Slow down for the speed bump.', 'Decelerate because the road narrows.'],
  'keep speed': ['Maintain speed since the road is clear.', 'Keep a steady pace.'],
  'speed up': ['Accelerate as the road is clear.', 'The car picks up speed.'],
  'keep lane': ['Keep lane since nothing is in the way.', 'Stay in the current lane.'],
  'nudge left': ['Nudge left to pass the parked van.', 'Shift slightly to the left for the cyclist.'],
  'nudge right': ['Nudge right to pass the parked van.', 'Shift slightly to the right for the cyclist.'],
  'change lane left': ['Change lanes to the left to overtake.', 'Move into the left lane.'],
  'change lane right': ['Change lanes to the right to overtake.', 'Move into the right lane.'],
  'turn left': ['Turn left at the junction.', 'The car makes a left turn.'],
  'turn right': ['Turn right at the junction.', 'The car makes a right turn.'],
};

export const mirrorWords = (text) =>
  text.replace(/left|right/g, (side) => (side === 'left' ? 'right' : 'left'));
export const mirrorPoints = (points) => points.map(([x, y]) => [x, -y]);

/** Makes drives of 6.4 s at 10 Hz, with the centre lines of five lanes, placed anywhere and with a little noise. */
export function driver(seed) {
  const draw = seededRandom(seed);
  const random = () => Number(draw(10n ** 9n)) / 1e9;
  const between = (least, most) => least + random() * (most - least);
  return function drive(manoeuvre, isCurved) {
    const [action, side] = manoeuvre.split(/ (?=left|right)/);
    const sign = side === 'right' ? -1 : 1;
    const speed = action === 'turn' ? between(5, 8) : between(7, action === 'stop' ? 15 : 28);
    // No bend pulls harder than 2 m/s², or is tighter than a radius of 60 m.
    const curvature = isCurved
      ? between(0.2, 1) * Math.min(2 / speed ** 2, 1 / 60) * (random() < 0.5 ? 1 : -1)
      : 0;
    const acceleration =
      { stop: -speed / between(4, 6), slow: -speed * between(0.04, 0.07), 'speed up': between(0.8, 2) }[
        action
      ] ?? 0;
    const reach = sign * ({ nudge: between(0.6, 1.1), 'change lane': LANE }[action] ?? 0);
    const [offset, begins, lasts] = [between(-0.25, 0.25), between(0, 1.5), between(3, 4.8)];
    const [cornerAt, radius] = [between(2, 12), between(7, 14)];

    function at(seconds) {
      const moving = acceleration < 0 ? Math.min(seconds, -speed / acceleration) : seconds;
      const along = speed * moving + (acceleration * moving ** 2) / 2;
      if (action !== 'turn' || along < cornerAt)
        return onRoad(curvature, along, offset + reach * ease((seconds - begins) / lasts));
      const arc = Math.min(along - cornerAt, (radius * Math.PI) / 2);
      const [x, y] = onRoad(sign / radius, arc, 0);
      const [baseX, baseY] = onRoad(curvature, cornerAt, offset);
      return placed([x, y + sign * (along - cornerAt - arc)], cornerAt * curvature, baseX, baseY);
    }

    const place = [between(0, 2 * Math.PI), between(-500, 500), between(-500, 500)];
    const noisy = (point) => point.map((value) => value + between(-0.01, 0.01));
    const lanes = [-2, -1, 0, 1, 2].map((lane) =>
      Array.from({ length: 70 }, (_, index) => onRoad(curvature, index * 4 - 12, lane * LANE)).slice(
        0,
        12 + speed * 2.5,
      ),
    );
    return {
      points: Array.from({ length: POSES }, (_, index) => noisy(placed(at(index / 10), ...place))),
      lanes: lanes.map((line) => line.map((point) => placed(point, ...place))),
    };
  };
}

function placed([x, y], angle, dx, dy) {
  return [dx + x * Math.cos(angle) - y * Math.sin(angle), dy + x * Math.sin(angle) + y * Math.cos(angle)];
}
