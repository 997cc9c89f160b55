// Holds what exploring found to the code as it was written, loaded afresh for each sequence.
import { seededRandom } from '../../base/random.ts';
import { sizeOf } from '../domain/rank.ts';
import { unusual } from '../heap/unusual.ts';
import { Interpreter } from '../interpreter/interpreter.ts';
import { isFinding } from '../results/outcome.ts';
import type { Trace } from '../results/trace.ts';
import type { Subject } from '../subject/contract.ts';
import { loadSubject } from '../subject/subject.ts';
import { NOWHERE, type StateGraph } from './graph.ts';

/** Two sequences that were taken to reach one state, each followed by the same events. Events go by their ranks. */
export type MergedPair = readonly [first: readonly number[], second: readonly number[]];

export interface Claims {
  readonly pairs: readonly MergedPair[];
  readonly counterexample: readonly number[] | undefined;
  /** No sequence up to this length is a finding. */
  readonly cleanTo: number;
}

export interface Confirmation {
  readonly counterexample: Trace | undefined;
  /** What the plain code does that the claims say it does not. */
  readonly discrepancy: string | undefined;
}

const LONGEST_SUFFIX = 16;

/** Steps that led to a state that was known already, each extended by events that the graph says are enabled. */
export function sampleMerges(
  graph: StateGraph,
  { space }: Subject,
  wanted: number,
  seed: string,
): MergedPair[] {
  const draw = seededRandom(seed);
  const random = (bound: number) => Number(draw(BigInt(bound)));
  const expanded = graph.levels[graph.depth];
  const pairs: MergedPair[] = [];
  for (let tries = 0; expanded > 0 && pairs.length < wanted && tries < 8 * wanted; tries++) {
    const source = random(expanded);
    const steps = graph.targetsOf(source) as Int32Array;
    const event = random(steps.length);
    let state: number | undefined = steps[event];
    if (state === NOWHERE) continue;
    const pair: [number[], number[]] = [graph.table.pathTo(state), [...graph.table.pathTo(source), event]];
    if (pair[0].join() === pair[1].join() || pair[1].length === space.alphabets.length) continue;
    for (let left = 1 + random(LONGEST_SUFFIX); left > 0 && pair[1].length < space.alphabets.length; left--) {
      const targets: Int32Array | undefined = state === undefined ? undefined : graph.targetsOf(state);
      const enabled: number[] = targets
        ? [...targets.keys()].filter((rank) => targets[rank] !== NOWHERE)
        : [];
      const next: number =
        enabled.length > 0
          ? enabled[random(enabled.length)]
          : Number(draw(sizeOf(space.alphabets[pair[1].length])));
      for (const path of pair) path.push(next);
      state = enabled.length > 0 ? targets?.[next] : undefined;
    }
    pairs.push(pair);
  }
  return pairs;
}

async function check(
  interpreter: Interpreter,
  { pairs, counterexample, cleanTo }: Claims,
): Promise<Confirmation> {
  const { space } = interpreter.subject;
  const historyOf = (path: readonly number[]) => path.map((rank, position) => space.event(position, rank));
  const trace = counterexample && (await interpreter.trace(space.rank(historyOf(counterexample)) as bigint));
  const failing = trace?.steps.findIndex(({ error, fields }) => error ?? fields?.length);
  if (counterexample && failing !== counterexample.length - 1)
    return {
      counterexample: undefined,
      discrepancy: `${JSON.stringify(historyOf(counterexample))} is not its shortest counterexample`,
    };

  const histories = pairs.flat().map(historyOf);
  const results = await interpreter.examine(histories, (outcome, index) => {
    const { model, oracle, fields, error, excluded } = interpreter.describe(outcome);
    return {
      text: JSON.stringify([model, oracle, fields, error, excluded]),
      isMissed: isFinding(outcome) && histories[index].length <= cleanTo,
    };
  });
  const missed = results.findIndex(({ isMissed }) => isMissed);
  const apart = pairs.findIndex((_, pair) => results[2 * pair].text !== results[2 * pair + 1].text);
  const [first, second] = [2 * apart, 2 * apart + 1].map((index) => JSON.stringify(histories.at(index)));
  const discrepancy =
    apart >= 0
      ? `${first} and ${second} give different results`
      : missed >= 0
        ? `it fails on ${JSON.stringify(histories[missed])}`
        : undefined;
  return { counterexample: trace, discrepancy };
}

export async function confirm(subject: Subject, claims: Claims): Promise<Confirmation> {
  const { suite, model, specification, oracleFields, doubtful } = subject;
  // The plain copy's objects never meet the instrumented one's, so what it may make is no reason to read those more slowly.
  const expected = { ...unusual };
  const source = {
    suite,
    model: model.script,
    specification: specification.script as NonNullable<typeof specification.script>,
  };
  try {
    return await check(
      new Interpreter(await loadSubject(source, { oracleFields, doubtful }, 'plain')),
      claims,
    );
  } finally {
    Object.assign(unusual, expected);
  }
}
