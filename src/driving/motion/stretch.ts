import type { Point } from './path.ts';

/** The samples of a trace over one sentence's horizon. */
export class Stretch {
  constructor(
    /** Since the first of them. */
    readonly seconds: readonly number[],
    private readonly speeds: Float64Array,
    readonly points: readonly Point[] | undefined,
  ) {}

  /** The speed at every `step` seconds, as the mean of the samples nearest to that time. */
  meanSpeeds(step: number): number[] {
    const means: number[] = [];
    let [sum, count] = [0, 0];
    for (const [index, time] of this.seconds.entries()) {
      sum += this.speeds[index];
      count++;
      const next = this.seconds.at(index + 1);
      const steps = Math.round((next ?? time + step) / step) - means.length;
      if (steps <= 0) continue;
      for (let added = 0; added < steps; added++) means.push(sum / count);
      [sum, count] = [0, 0];
    }
    return means;
  }
}
