// Whether two mentions name the same thing.
import type { Mention } from '../sentence/mentions.ts';
import type { Trait } from '../vocabulary/nouns.ts';

const isWithin = (kind: string, wider: string) => kind.startsWith(`${wider}/`);

/** "The oncoming car" need not be the truck that was spoken of, nor "the lead vehicle" the bus. */
function hasStrangeRole(earlier: Mention, { kind, traits: { role } }: Mention): boolean {
  if (role === undefined || earlier.traits.role !== undefined) return false;
  if (role === 'adjacent' || role === 'parked' || (role !== 'lead' && kind !== earlier.kind)) return true;
  return kind === 'vehicle' && /^vehicle\/(bus|rail|emergency)/.test(earlier.kind);
}

/** The vehicle in front moves when the traffic does, so either is news of the other. */
const isSameQueue = (traffic: Mention, lead: Mention) =>
  traffic.kind === 'vehicle' &&
  traffic.plural &&
  (traffic.traits.role ?? 'lead') === 'lead' &&
  lead.traits.role === 'lead' &&
  lead.family === 'vehicle';

/** How well a later mention fits an earlier one, from 0 for "it may be something else". Each trait that they share adds 1. */
export function coreferenceScore(earlier: Mention, later: Mention): number {
  if (later.traits.order === 'another' && earlier.traits.order !== 'another') return 0;
  // "The camper" may be "the camper van", and "the bridge" the drawbridge.
  const isShortened =
    later.family === 'unknown' &&
    earlier.family !== 'unknown' &&
    earlier.words.split(/\s+/).includes(later.words);
  if (isShortened || (earlier.kind === 'riser/bridge' && later.kind === 'scenery/bridge')) return 1;
  // A narrower kind says more, as "taxi" does after "car".
  const [isNarrower, isWider] = [isWithin(later.kind, earlier.kind), isWithin(earlier.kind, later.kind)];
  if (!(isNarrower || isWider || earlier.kind === later.kind) || hasStrangeRole(earlier, later)) return 0;

  // A signal's colour is its state.
  const stated = (Object.keys(later.traits) as Trait[]).filter(
    (trait) => trait in earlier.traits && !(trait === 'colour' && earlier.family === 'signal'),
  );
  if (stated.some((trait) => earlier.traits[trait] !== later.traits[trait])) return 0;
  if (earlier.kind === later.kind) return 2 + stated.length;
  if (isSameQueue(earlier, later) || isSameQueue(later, earlier)) return 1 + stated.length;
  // One bus is not the whole of the traffic. With no trait in common, it may not be the vehicle ahead either.
  if (isNarrower && earlier.plural && !later.plural) return 0;
  if (stated.length > 0 || later.family !== 'vehicle') return 1 + stated.length;
  return Number(
    isNarrower
      ? earlier.kind !== 'vehicle' || later.kind.startsWith('vehicle/car')
      : earlier.plural || !later.plural,
  );
}
