// The paper's tables: the figures that it prints, and how each is counted.
import type { Summary } from '../../engine/runs/sweep-summary.ts';
import type { Case } from '../labels/frames.ts';
import { parseCase } from '../labels/parse-case.ts';
import { expectedVerdict, type Verdict } from '../labels/problems.ts';
import { boundaryCases, FAULTS, GAPS, pairs, scenarios } from './cases.ts';
import type { Outcome } from './outcome.ts';
import type { Paths } from './paths.ts';

export interface Row {
  readonly name: string;
  readonly recomputed: readonly number[];
  readonly published: readonly number[];
  /** The row is ours. Its `published` figures are what the cases' definitions call for. */
  readonly ours?: true;
}

export interface Table {
  readonly number: number;
  readonly title: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
}

type Name = keyof Paths;
const VERDICTS = ['contradiction', 'insufficient', 'consistent'] as const;

/** Runs each path at most once on some cases, and counts the outcomes that pass a test. */
function study<Draft extends object>(drafts: readonly Draft[], paths: Paths) {
  const cases = drafts.map((draft, index) => ({ ...draft, ...parseCase(draft, 'the study', index + 1) }));
  const known = new Map<Name, Outcome[]>();
  const outcomes = (name: Name) => known.getOrInsertComputed(name, () => cases.map(paths[name]));
  const count = (
    name: Name,
    test: (outcome: Outcome, found: Omit<Draft, keyof Case> & Case, index: number) => unknown,
  ) => outcomes(name).filter((outcome, index) => test(outcome, cases[index], index)).length;
  return { outcomes, count };
}

const isRight = ({ verdict }: Outcome, found: Case) => verdict === expectedVerdict(found);
const isPlaced = (outcome: Outcome, found: Case) =>
  isRight(outcome, found) &&
  outcome.verdict !== 'consistent' &&
  outcome.event === found.expected?.issue_event_id;
const isFirstViolation = (outcome: Outcome, found: Case) =>
  isPlaced(outcome, found) && outcome.verdict === 'contradiction';

function pairTable(paths: Paths): Table {
  const { count } = study(pairs(), paths);
  const row = (name: Name, published: number[]): Row => ({
    name,
    published,
    recomputed: [
      ...FAULTS.map((kind) =>
        count(name, ({ faults }, { fault }) => fault === kind && faults?.includes(kind)),
      ),
      count(name, ({ verdict }, { fault }) => fault === null && verdict === 'contradiction'),
    ],
  });
  const rows = [row('legacy, full history', [10, 10, 10, 10, 0]), row('current event', [0, 10, 10, 0, 0])];
  return {
    number: 12,
    title: 'Faults found in 40 pairs',
    columns: [...FAULTS.map((kind) => `${kind} /10`), 'base cases flagged /40'],
    rows,
  };
}

function scenarioTables(paths: Paths): Table[] {
  const { count, outcomes } = study(scenarios(), paths);
  const ALL = [144, 72, 48, 48, 48];
  const scores = (name: Name, published: number[]): Row => ({
    name,
    published,
    recomputed: [
      count(name, isRight),
      count(name, isFirstViolation),
      ...GAPS.map((gap) => count(name, (outcome, found) => found.gap === gap && isRight(outcome, found))),
    ],
  });
  const spread = (name: Name, published: number[]): Row => ({
    name,
    published,
    recomputed: VERDICTS.map((wanted) => count(name, ({ verdict }) => verdict === wanted)),
  });
  const misses = ['some released', 'all released', 'released'].map((variant) =>
    count('legacy, full history', (outcome, found) => found.variant === variant && !isRight(outcome, found)),
  );
  const retest = (name: Name): Row => ({
    name,
    published: [144, 72, 108, 108, 108],
    recomputed: [
      count(name, isRight),
      count(name, isFirstViolation),
      count(name, isPlaced),
      count(
        name,
        ({ obligation }, { expected }) => expected?.reason && obligation === (expected.obligation_id ?? null),
      ),
      count(name, ({ reason }, { expected }) => expected?.reason && reason === expected.reason),
    ],
  });
  const plain = outcomes('legacy, full history');
  const alike = (['verdict', 'faults', 'event'] as const).map((field) =>
    count('legacy observer', (outcome, _, index) => String(outcome[field]) === String(plain[index][field])),
  );
  return [
    {
      number: 13,
      title: 'The 144 scenarios',
      columns: ['verdicts /144', 'first violation /72', ...GAPS.map((gap) => `gap ${gap} /48`)],
      rows: [
        scores('legacy, full history', [96, 54, 36, 30, 30]),
        scores('current event', [72, 36, 24, 24, 24]),
        scores('previous 1', [84, 42, 36, 24, 24]),
        scores('previous 3', [90, 48, 36, 30, 24]),
        scores('previous 5', [90, 48, 36, 30, 24]),
        scores('per-condition machine', ALL),
        scores("paper's parser", [36, 0, 12, 12, 12]),
        scores('legacy observer', [96, 54, 36, 30, 30]),
        { ...scores('our extractor', ALL), ours: true },
      ],
    },
    // A parser that found nothing at all would score 36 as well.
    {
      number: 13,
      title: 'The verdicts behind two of its rows, from §7.2',
      columns: VERDICTS,
      rows: [spread('legacy, full history', [54, 84, 6]), spread("paper's parser", [0, 144, 0])],
    },
    {
      number: 14,
      title: "The legacy checker's 48 misses",
      columns: ['some released', 'all released', 'released after waiting'],
      rows: [{ name: 'misses', published: [18, 18, 12], recomputed: misses }],
    },
    {
      number: 15,
      title: 'The condition model on the same scenarios',
      columns: ['verdicts /144', 'first violation /72', 'location /108', 'obligation /108', 'reason /108'],
      rows: [retest('condition model'), retest('condition observer')],
    },
    {
      number: 16,
      title: 'The legacy checker against its observer',
      columns: ['verdict /144', 'kind of fault /144', 'first location /144'],
      rows: [{ name: 'agreeing', published: [144, 144, 144], recomputed: alike }],
    },
  ];
}

function boundaryTables(paths: Paths): Table[] {
  const { count, outcomes } = study(boundaryCases(), paths);
  const published: Record<Verdict, number[]> = {
    contradiction: [44, 44, 3, 0, 41],
    insufficient: [29, 29, 0, 3, 26],
    consistent: [8, 8, 0, 0, 8],
  };
  const rows = (['model', 'observer'] as const).flatMap((form) =>
    VERDICTS.map((expected): Row => {
      const among = (name: Name, wanted?: Verdict) =>
        count(
          name,
          ({ verdict }, found) => expectedVerdict(found) === expected && verdict === (wanted ?? verdict),
        );
      const recomputed = [
        among(`boundary ${form}`),
        among(`boundary ${form}`, expected),
        ...VERDICTS.map((verdict) => among(`reset ${form}`, verdict)),
      ];
      return { name: `${expected}, by the ${form}s`, published: published[expected], recomputed };
    }),
  );
  const verified = [...outcomes('boundary observer'), ...outcomes('reset observer')];
  const effort = [verified.length, verified.reduce((sum, { queries = 0 }) => sum + queries, 0)];
  return [
    {
      number: 17,
      title: 'The 81 boundary cases, by expected verdict',
      columns: ['cases', 'boundary right', ...VERDICTS.map((verdict) => `reset ${verdict}`)],
      rows,
    },
    {
      number: 17,
      title: 'The observers behind it, from §6.4',
      columns: ['models', 'queries'],
      rows: [{ name: 'verified', published: [162, 810], recomputed: effort }],
    },
  ];
}

export const studyTables = (paths: Paths): Table[] => [
  pairTable(paths),
  ...scenarioTables(paths),
  ...boundaryTables(paths),
];

export function sweepTable({ suites }: Summary): Table {
  const published = {
    'condition-1': [378_504, 0],
    'condition-2': [34_117_524, 0],
    'boundary-1': [348_504, 0],
    'boundary-2': [198_396, 0],
    'p4-control': [5256, 1884],
  };
  const rows = Object.entries(published).map(([name, figures]): Row => {
    const {
      sequences = 0,
      errors = 0,
      mismatches = 0,
      must,
    } = suites.find((suite) => suite.name === name) ?? {};
    return {
      name,
      published: figures,
      recomputed: [sequences - errors, mismatches],
      ours: must === 'diverge' || undefined,
    };
  });
  return { number: 18, title: 'The exhaustive sweep', columns: ['sequences', 'mismatches'], rows };
}
