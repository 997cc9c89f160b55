import { hash } from 'node:crypto';

/** A repeatable source of whole numbers below a bound of any size, from SHAKE-256 in counter mode. */
export function seededRandom(seed: string): (bound: bigint) => bigint {
  let draws = 0;
  return (bound) => {
    // Eight spare bytes make the bias of the remainder negligible.
    const outputLength = (bound.toString(16).length >> 1) + 9;
    const digits = hash('shake256', `${seed}/${draws++}`, { outputLength });
    return BigInt(`0x${digits}`) % bound;
  };
}
