import { choice, range, record, type Infer } from 'stepsweep';

/** At most `limit` units may be admitted in any `window` consecutive ticks. */
export interface Parameters {
  readonly limit: number;
  readonly window: number;
}

/** Some ticks pass, and then a request arrives that costs some units. */
export function events({ window }: Parameters) {
  return record({ ticks: range(0, window + 1), cost: choice(1, 2) });
}

export type Request = Infer<ReturnType<typeof events>>;
