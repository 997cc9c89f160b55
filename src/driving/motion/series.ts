// Questions about a quantity over the horizon.

export type Sign = 1 | -1;

/** The most that it went one way from its first value. */
export function excursion(values: readonly number[], sign: Sign): number {
  let most = 0;
  for (const value of values) most = Math.max(most, sign * (value - values[0]));
  return most;
}

/** The most that it went one way from any earlier value. */
export function swing(values: readonly number[], sign: Sign): number {
  let [most, base] = [0, Infinity];
  for (const value of values) {
    base = Math.min(base, sign * value);
    most = Math.max(most, sign * value - base);
  }
  return most;
}

/** The value that is furthest from zero. */
export const extreme = (values: readonly number[]) =>
  values.reduce((far, value) => (Math.abs(value) > Math.abs(far) ? value : far), 0);

export const lastOf = (values: readonly number[]) => values[values.length - 1];
