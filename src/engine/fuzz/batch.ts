// Some runs of the fuzzer on one thread.
import { seededRandom } from '../../base/random.ts';
import { sizeOf } from '../domain/rank.ts';
import { prefixesOf, type History, type Space } from '../domain/space.ts';
import type { Work } from '../interpreter/drive.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import { Counter, type Counts } from '../results/counts.ts';
import { isFinding, type Outcome } from '../results/outcome.ts';
import { drawHistories } from './draw.ts';
import { smallerHistories } from './shrink.ts';

export interface Batch {
  readonly runs: number;
  /** From length 1. */
  readonly lengths: readonly Counts[];
  /** The rank of the first failure, once shrunk. */
  readonly failure?: bigint;
}

/** In place of an event that is not enabled, some are drawn at random, and then up to so many are tried in turn. */
const REDRAWS = 8;
const MOST_TRIED = 4096n;

function* replacementsAt(space: Space, position: number, random: (bound: bigint) => bigint): Generator {
  const size = sizeOf(space.alphabets[position]);
  for (let draw = 0; draw < REDRAWS; draw++) yield space.event(position, random(size));
  const first = random(size);
  for (let step = 0n; step < size && step < MOST_TRIED; step++)
    yield space.event(position, (first + step) % size);
}

/** The history, up to its first finding if it has one. */
async function failingPrefix(interpreter: Interpreter, history: History): Promise<History | undefined> {
  const failsAt = (await interpreter.examine(prefixesOf(history), isFinding)).indexOf(true);
  return failsAt < 0 ? undefined : history.slice(0, failsAt + 1);
}

async function shrink(interpreter: Interpreter, failing: History): Promise<History> {
  for (const candidate of smallerHistories(interpreter.subject.space.alphabets, failing)) {
    const smaller = await failingPrefix(interpreter, candidate);
    if (smaller) return shrink(interpreter, smaller);
  }
  return failing;
}

class Fuzzer {
  readonly counters: Counter[];
  runs = 0;

  constructor(private readonly interpreter: Interpreter) {
    this.counters = interpreter.subject.space.alphabets.map(() => new Counter(interpreter.subject));
  }

  /** Gives the first history that fails. */
  *follow(histories: readonly History[], random: (bound: bigint) => bigint): Work<History | undefined> {
    const { interpreter } = this;
    for (const drawn of histories) {
      this.runs++;
      const history: unknown[] = [];
      for (const [position, event] of drawn.entries()) {
        history.push(event);
        let outcome: Outcome;
        for (let others: Iterator<unknown> | undefined; ;) {
          const pending = interpreter.judge(history);
          if (pending) yield pending;
          outcome = interpreter.execution.conclude();
          if (interpreter.pacer.shouldPause()) yield;
          if (!this.#isDisabled(outcome)) break;
          const next = (others ??= replacementsAt(interpreter.subject.space, position, random)).next();
          if (next.done) break;
          history[position] = next.value;
        }
        this.counters[position].add(outcome);
        if (isFinding(outcome)) return history;
        if (this.#isDisabled(outcome)) break;
      }
    }
    return undefined;
  }

  /** A program answers for many sequences at once, so its histories are fixed beforehand. */
  async ask(histories: readonly History[]): Promise<History | undefined> {
    for (const history of histories) {
      this.runs++;
      const outcomes = await this.interpreter.examine(prefixesOf(history), (outcome) => outcome);
      const failsAt = outcomes.findIndex(isFinding);
      outcomes
        .slice(0, failsAt + 1 || undefined)
        .forEach((outcome, position) => this.counters[position].add(outcome));
      if (failsAt >= 0) return history.slice(0, failsAt + 1);
    }
    return undefined;
  }

  #isDisabled({ kind }: Outcome): boolean {
    return kind === 'excluded' && this.interpreter.execution.party === 'enabled';
  }
}

export async function fuzzBatch(
  interpreter: Interpreter,
  { seed, runs }: { seed: number; runs: number },
): Promise<Batch> {
  const { space, suite } = interpreter.subject;
  const histories = drawHistories(space, seed, runs);
  const fuzzer = new Fuzzer(interpreter);
  const failing = await (suite.exec
    ? fuzzer.ask(histories)
    : interpreter.run(fuzzer.follow(histories, seededRandom(`${seed}`))));
  const lengths = fuzzer.counters.map(({ counts }) => counts);
  return { runs: fuzzer.runs, lengths, failure: failing && space.rank(await shrink(interpreter, failing)) };
}
