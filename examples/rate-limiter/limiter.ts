// A sliding-window rate limiter on a ring of counters, one for each tick. It has a bug.
import type { Parameters, Request } from './events.ts';

interface Limiter {
  ring: number[];
  now: number;
  admitted: boolean;
}

export function initial({ window }: Parameters): Limiter {
  return { ring: new Array<number>(window).fill(0), now: 0, admitted: false };
}

export function step(
  limiter: Limiter,
  { ticks, cost }: Request,
  _index: number,
  { limit, window }: Parameters,
): void {
  const { ring } = limiter;
  // After a long pause there is no need to go round the ring more than once.
  const expired = ticks > window ? ticks % window : ticks;
  for (let tick = 1; tick <= expired; tick++) ring[(limiter.now + tick) % window] = 0;
  limiter.now = (limiter.now + ticks) % window;

  limiter.admitted = ring.reduce((used, units) => used + units, cost) <= limit;
  if (limiter.admitted) ring[limiter.now] += cost;
}
