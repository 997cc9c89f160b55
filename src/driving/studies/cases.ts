// The paper's authored cases (§6.1, §6.2 and §6.4). Each expectation is part of its variant's definition.
import {
  BYSTANDER,
  check,
  eventsOf,
  GATE,
  GO,
  observe,
  SIGNAL,
  SITUATIONS,
  stop,
  WAIT,
  waits,
  type Draft,
  type Part,
  type Situation,
} from './authoring.ts';

const UNMET = (obligation_id: string) => ({
  verdict: 'CONTRADICTION',
  reason: 'UNRELEASED_OBLIGATION',
  obligation_id,
});
const MISSING = (obligation_id: string) => ({
  verdict: 'UNKNOWN',
  reason: 'RELEASE_EVIDENCE_MISSING',
  obligation_id,
});
const BARRED = { verdict: 'CONTRADICTION', reason: 'PRECONDITION_FALSE' };
const CONSISTENT = { verdict: 'CONSISTENT' };

/** Any problem is at the last event, which is the only GO. */
function caseOf<Extra extends object>(
  name: string,
  drafts: readonly Draft[],
  expected: object,
  extra: Extra,
) {
  const place = expected === CONSISTENT ? {} : { issue_event_id: `e${drafts.length - 1}` };
  return {
    case_id: name.replaceAll(' ', '-'),
    ...extra,
    events: eventsOf(drafts),
    expected: { ...expected, ...place },
  };
}

export const GAPS = [0, 2, 6];

export function scenarios() {
  return SITUATIONS.flatMap((situation) => {
    const a = (value: boolean) => observe('A', situation, value);
    const variants: Record<string, { expected: object; atGo: Part[]; atFirst?: Part[]; second?: true }> = {
      'unmet now': { expected: UNMET('A'), atGo: a(false) },
      'unmet earlier': { expected: UNMET('A'), atFirst: a(false), atGo: [] },
      released: { expected: CONSISTENT, atGo: a(true) },
      'evidence missing': { expected: MISSING('A'), atGo: observe('B', SIGNAL, true) },
      'other target': { expected: MISSING('A'), atGo: observe('OTHER', BYSTANDER, true) },
      precondition: { expected: BARRED, atGo: [...a(true), check(false)] },
      'some released': {
        expected: UNMET('C'),
        second: true,
        atGo: [...a(true), ...observe('C', GATE, false)],
      },
      'all released': { expected: CONSISTENT, second: true, atGo: [...a(true), ...observe('C', GATE, true)] },
    };
    return Object.entries(variants).flatMap(([variant, { expected, atFirst = [], atGo, second }]) =>
      GAPS.map((gap) => {
        const drafts = [
          [stop('A', situation), check(true), atFirst],
          ...(second ? [[stop('C', GATE)]] : []),
          ...waits(gap),
          [atGo, GO],
        ];
        return caseOf(`${situation.target}.${variant}.${gap}`, drafts, expected, { variant, gap });
      }),
    );
  });
}

const CONDITIONS: Record<string, Situation> = { P: SITUATIONS[0], S: SIGNAL, O: SITUATIONS[5] };
const PERSISTENT = { status: 'VERIFIED', evidence_valid_across_boundary: true };

const inScene = (scene: number, parts: (Part | Part[])[], boundary?: object): Draft => ({
  parts,
  fields: { scene_id: `s${scene}`, boundary },
});

function evidenceVectors() {
  const ids = Object.keys(CONDITIONS);
  const links = Object.fromEntries(ids.map((id) => [id, PERSISTENT]));
  const vectors = ids.reduce<(boolean | null)[][]>(
    (all) => all.flatMap((vector) => [true, false, null].map((value) => [...vector, value])),
    [[]],
  );
  return [2, 3].flatMap((scenes) =>
    vectors.map((vector) => {
      const drafts = [
        ...ids.map((id) => inScene(0, [stop(id, CONDITIONS[id])])),
        ...(scenes === 3 ? [inScene(1, [WAIT], links)] : []),
        inScene(
          scenes - 1,
          [ids.flatMap((id, slot) => observe(id, CONDITIONS[id], vector[slot])), GO],
          links,
        ),
      ];
      const expected = vector.includes(false)
        ? UNMET(ids[vector.indexOf(false)])
        : vector.includes(null)
          ? MISSING(ids[vector.indexOf(null)])
          : CONSISTENT;
      return caseOf(
        `${scenes} scenes.${vector.map((value) => value ?? 'unknown').join('.')}`,
        drafts,
        expected,
        {},
      );
    }),
  );
}

export function boundaryCases() {
  const variants = Object.entries(CONDITIONS).flatMap(([id, situation]) => {
    const seen = (value: boolean | null) => observe(id, situation, value);
    const first = (value: boolean | null) => inScene(0, [stop(id, situation), seen(value)]);
    const next = (parts: (Part | Part[])[], link: object = PERSISTENT) => inScene(1, parts, { [id]: link });
    const again = (value: boolean | null) => [
      first(null),
      inScene(0, [seen(true), WAIT]),
      next([stop(id, situation)]),
      inScene(1, [seen(value), GO]),
    ];
    const table: Record<string, [Draft[], object]> = {
      held: [[first(false), next([GO])], UNMET(id)],
      released: [[first(false), next([seen(true), GO])], CONSISTENT],
      'evidence missing': [[first(null), next([GO])], MISSING(id)],
      'other target': [[first(null), next([observe('OTHER', BYSTANDER, true), GO])], MISSING(id)],
      uncertain: [[first(null), next([seen(true), GO], { status: 'UNCERTAIN' })], MISSING(id)],
      expired: [
        [first(false), next([GO], { status: 'VERIFIED', evidence_valid_across_boundary: false })],
        MISSING(id),
      ],
      ended: [[first(false), next([GO], { status: 'ENDED' })], CONSISTENT],
      'again and unmet': [again(false), UNMET(id)],
      'again and unknown': [again(null), MISSING(id)],
    };
    return Object.entries(table).map(([variant, [drafts, expected]]) =>
      caseOf(`${situation.target}.${variant}`, drafts, expected, {}),
    );
  });
  return [...evidenceVectors(), ...variants];
}

export const FAULTS = ['P1', 'P2', 'P3', 'P4'] as const;
export type Fault = (typeof FAULTS)[number];

/** Each pair differs in one value. `fault` is what the legacy checker should find, and a base case has none. */
export function pairs() {
  return FAULTS.flatMap((kind) =>
    Array.from({ length: 10 }, (_, index) => index).flatMap((index) =>
      [false, true].map((isMutated) => {
        const situation = SITUATIONS[index % SITUATIONS.length];
        const [halt, seen] = [stop('A', situation), (value: boolean) => observe('A', situation, value)];
        const quiet = waits(Math.floor(index / SITUATIONS.length));
        const drafts: Record<Fault, Draft[]> = {
          P1: [[halt], [seen(!isMutated), WAIT], ...quiet, [GO]],
          P2: [...quiet, [seen(!isMutated), GO]],
          P3: [[halt], ...quiet, [seen(true), check(!isMutated), GO]],
          P4: [[halt], ...quiet, [halt, seen(isMutated)]],
        };
        return {
          case_id: `${kind}.${index}.${isMutated ? 'mutated' : 'base'}`,
          fault: isMutated ? kind : null,
          events: eventsOf(drafts[kind]),
        };
      }),
    ),
  );
}
