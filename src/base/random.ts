import { createHash } from 'node:crypto';

/** A repeatable source of whole numbers below a bound of any size, from SHAKE-256 in counter mode. */
export function seededRandom(seed: string): (bound: bigint) => bigint {
  let draws = 0;
  return (bound) => {
    // Eight spare bytes make the bias of the remainder negligible.
    const outputLength = (bound.toString(16).length >> 1) + 9;
    const digits = createHash('shake256', { outputLength }).update(`${seed}/${draws++}`).digest('hex');
    return BigInt(`0x${digits}`) % bound;
  };
}
