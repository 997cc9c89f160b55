// The nouns of driving. Two kinds can name the same thing only if one's path begins with the other's.
import { wordSet } from './patterns.ts';

const KINDS = {
  pedestrian:
    'pedestrian, ped, person, people, walker, jaywalker, group, crowd, passerby, passersby, someone, individual',
  'pedestrian/man': 'man, men, gentleman, father',
  'pedestrian/woman': 'woman, women, lady, mother',
  'pedestrian/child':
    'child, children, kid, boy, girl, toddler, pupil, student, schoolchild, schoolchildren, teenager',
  'pedestrian/runner': 'runner, jogger',
  'pedestrian/wheelchair': 'wheelchair, wheelchair user',
  'pedestrian/*':
    'family, couple, shopper, passenger, tourist, commuter, parent, senior, hiker, stroller, pram',
  worker: 'worker, crew, workman, workmen, roadworker',
  'worker/flagger': 'flagger, flagman, flag person, flagperson, traffic controller, marshal',
  'worker/officer': 'officer, policeman, policewoman, cop, warden',
  'worker/*': 'guard, attendant',
  rider: 'rider',
  'rider/cyclist': 'cyclist, bicyclist, bicycle, bike, biker',
  'rider/motorcycle': 'motorcycle, motorcyclist, motorbike, moped',
  'rider/scooter': 'scooter, scooterist',
  'rider/skater': 'skateboarder, skateboard, skater',
  vehicle: 'vehicle, traffic, traffic jam, congestion, driver, motorist, queue, convoy, leader, cut in',
  'vehicle/car': 'car',
  'vehicle/car/taxi': 'taxi, cab',
  'vehicle/car/*': 'sedan, suv, hatchback, coupe, wagon, jeep, convertible, limousine',
  'vehicle/van': 'van, minivan',
  'vehicle/truck': 'truck, lorry, semi, tanker, trailer, pickup',
  'vehicle/bus': 'bus, coach, shuttle, minibus',
  'vehicle/emergency': 'emergency vehicle',
  'vehicle/emergency/ambulance': 'ambulance',
  'vehicle/emergency/fire': 'fire truck, fire engine, firetruck',
  'vehicle/emergency/police': 'police car, police vehicle, patrol car, cruiser',
  'vehicle/*': 'tractor, forklift, excavator, sweeper, snowplow, bulldozer, crane, cart, rickshaw',
  'vehicle/rail/tram': 'tram, streetcar, trolley',
  'vehicle/rail/train': 'train, locomotive, railcar',
  animal: 'animal, herd, flock, wildlife, livestock',
  'animal/cattle': 'cattle, cow',
  'animal/goose': 'goose, geese',
  'animal/*': 'dog, cat, deer, horse, sheep, goat, duck, fox, elk, moose, bear, bird, squirrel, turkey',
  obstacle: 'obstacle, obstruction, debris, object, hazard, blockage',
  'obstacle/branch': 'branch, tree, limb',
  'obstacle/bin': 'bin, trash can, dumpster',
  'obstacle/*': 'box, ball, tire, tyre, ladder, rock, pallet, mattress, crate, door, barricade, bag',
  signal: 'light, signal, stoplight, stop light, stop signal, arrow, meter, phase',
  gate: 'gate, barrier, boom, crossing arm, gate arm, barrier arm',
  // These block the way when they are up.
  'riser/bridge': 'drawbridge, lift bridge',
  'riser/bollard': 'bollard',
  path: `path, road, roadway, way, lane, route, street, intersection, junction, crosswalk, roundabout, track, area,
    space, coast, crossing, zebra crossing, exit, entrance, driveway, highway, carriageway`,
  'scenery/bridge': 'bridge',
  scenery: `sign, line, bump, hump, curve, curvature, bend, corner, turn, zone, limit, speed, ramp, hill, slope, rain, snow,
    fog, weather, visibility, surface, pothole, puddle, curb, kerb, sidewalk, pavement, stop, station, booth, plaza, park,
    lot, garage, destination, distance, gap, moment, second, safety, cone, roadwork, construction, tunnel, island,
    condition, table, brake light, tail light, turn signal, hazard light, construction barrier, concrete barrier,
    traffic circle, traffic calming, right of way, clearance, position, dip, spot, room, opening, toll, tollbooth, merge, fork, incline, glare, sun, ice, night, crawl, while, time, end, side, left, right, view`,
};

/** Nouns that stand for several things without a plural ending. */
const COLLECTIVE = wordSet(
  'people men women children schoolchildren geese cattle sheep traffic congestion group crowd family couple crew herd flock debris queue',
);

const pluralOf = (noun: string) =>
  /(s|x|ch)$/.test(noun) ? `${noun}es` : /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : `${noun}s`;

export interface Noun {
  readonly kind: string;
  readonly plural: boolean;
}

/** A kind that ends in a star is short for one kind for each noun. */
export const NOUNS: ReadonlyMap<string, Noun> = new Map(
  Object.entries(KINDS).flatMap(([path, nouns]) =>
    nouns.split(/,\s+/).flatMap((noun) => {
      const kind = path.replace('*', noun);
      return [
        [pluralOf(noun), { kind, plural: true }],
        [noun, { kind, plural: COLLECTIVE.has(noun) }],
      ] as const;
    }),
  ),
);

const TRAITS = {
  role: {
    lead: 'lead leading preceding ahead front',
    oncoming: 'oncoming opposing',
    cross: 'cross',
    parked: 'parked',
    adjacent: 'adjacent neighboring neighbouring',
    following: 'trailing',
  },
  side: { left: 'left', right: 'right' },
  colour: Object.fromEntries(
    'red green blue white black silver gold orange yellow brown grey'
      .split(' ')
      .map((name) => [name, name === 'grey' ? 'grey gray' : name]),
  ),
  order: { first: 'first', another: 'another second third next other different new additional' },
};

export type Trait = keyof typeof TRAITS;

/** Words that tell one thing from another of its kind. Two values of one trait are two things. */
export const TRAIT_WORDS: ReadonlyMap<string, readonly [Trait, string]> = new Map(
  Object.entries(TRAITS).flatMap(([trait, values]) =>
    Object.entries(values).flatMap(([value, words]) =>
      words.split(' ').map((word) => [word, [trait as Trait, value]] as const),
    ),
  ),
);
