import type { Point } from './path.ts';

/** The samples of a trace over one sentence's horizon. */
export class Stretch {
  constructor(
    /** Since the first of them. */
    readonly seconds: readonly number[],
    private readonly speeds: readonly number[],
    readonly points: readonly Point[] | undefined,
  ) {}

  /** The speed at every `step` seconds, as the mean of the samples nearest to that time. */
  meanSpeeds(step: number): number[] {
    const { seconds, speeds } = this;
    const means: number[] = [];
    let sum = 0;
    let count = 0;
    for (let index = 0; index < seconds.length; index++) {
      sum += speeds[index];
      count++;
      const next = index + 1 < seconds.length ? seconds[index + 1] : seconds[index] + step;
      const steps = Math.round(next / step) - means.length;
      if (steps <= 0) continue;
      for (let added = 0; added < steps; added++) means.push(sum / count);
      sum = count = 0;
    }
    return means;
  }
}
