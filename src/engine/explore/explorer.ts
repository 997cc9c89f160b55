// Proves a subject by visiting each of its states once, a level at a time, on all the workers.
import { realNow } from '../../base/deadline.ts';
import { badInput } from '../../base/errors.ts';
import { MEBIBYTE } from '../../base/files.ts';
import { sizeOf } from '../domain/rank.ts';
import type { ProgressListener } from '../options.ts';
import type { Proof, Question } from '../prove/proof.ts';
import type { Counts } from '../results/counts.ts';
import type { Subject } from '../subject/contract.ts';
import type { SubjectHandle } from '../workers/job.ts';
import type { Pool } from '../workers/pool.ts';
import { sampleMerges } from './confirm.ts';
import { countsByLength } from './counting.ts';
import { coverageOf } from './coverage.ts';
import type { Separator } from './diagnose.ts';
import type { Keying } from './expand.ts';
import { StateGraph } from './graph.ts';
import { collisionChance } from './hash.ts';
import { boundReaderIn, positionReaderIn } from '../subject/position.ts';

/** A task is sized to take about this long, but a level is always shared among the workers once it is worth that. */
const TASK_MILLISECONDS = 60;
const TASK_STEPS = { least: 256, most: 2 ** 18 };
/** What the main thread and each worker need, besides the graph. */
const THREAD_BYTES = 80 * MEBIBYTE;
/** Counts that nobody asked for go only as far as this many steps take them. */
const UNASKED_COUNTING_STEPS = 4_000_000;
const STEPS_FINISHED = 2 ** 15;
/** For so long, V8's compiler makes better use of a second core than a second worker would. */
const WARM_UP_MILLISECONDS = 600;
const STATES_BEFORE_BLIND = 256;
const MERGES_CHECKED = 24;
const STATES_DIAGNOSED = 200;
const MOST_EVENTS_LISTED = 50;

export class Explorer {
  #graph: StateGraph | undefined;
  #keying: Keying;
  #taskSteps = TASK_STEPS.least;
  #stoppedBy: string | undefined;
  readonly #positionReader: string | undefined;
  readonly #ran: Uint8Array[] = [];
  readonly #started = realNow();

  /** `subject` is loaded on this thread. The handle's model may be a mutant of its own. */
  constructor(
    private readonly pool: Pool,
    private readonly handle: SubjectHandle,
    private readonly subject: Subject,
    private readonly question: Question,
    private readonly observer: ProgressListener = {},
  ) {
    this.#positionReader = positionReaderIn(subject);
    this.#keying = { isTimed: false, isPositional: this.#positionReader !== undefined };
  }

  /** Whether what has been explored answers the question, as against having reached the greatest length or the budget's end. */
  get isSettled(): boolean {
    const graph = this.#graph;
    if (!graph || this.#stoppedBy) return false;
    return !this.question.everyLength || graph.isClosed || graph.counterexample !== undefined;
  }

  get #bails(): boolean {
    return this.question.bail || !this.question.counting;
  }

  get #deadline(): number {
    return this.#started + this.question.seconds * 1000;
  }

  /** Explores until there is an answer or the budget is spent, and says so; or else until a level ends after so many steps. */
  async advance(steps = Infinity): Promise<boolean> {
    for (;;) {
      const graph = (this.#graph ??= new StateGraph(
        await this.pool.run(this.handle, { name: 'hashOfStart', input: this.#keying }),
      ));
      const isRefuted = graph.counterexample !== undefined && this.#bails;
      if (isRefuted || graph.isClosed || graph.depth === this.subject.suite.length || this.#stoppedBy)
        return true;
      if (graph.steps >= steps) return false;
      await this.#expandLevel(graph);
      // States that differ only in the time were merged, which was wrong if the subject reads it.
      if (this.handle.used.has('clock') && !this.#keying.isTimed)
        [this.#keying, this.#graph] = [{ ...this.#keying, isTimed: true }, undefined];
    }
  }

  async #expandLevel(graph: StateGraph): Promise<void> {
    const { pool, handle } = this;
    const { depth, table } = graph;
    const [start, end] = [graph.levels[depth], table.size];
    const events = Number(sizeOf(this.subject.space.alphabets[depth]));
    // A small level is finished even so, to count its findings.
    const untilFinding = this.#bails && (end - start) * events > STEPS_FINISHED;
    const isBlind = !graph.isAnySeen && end > STATES_BEFORE_BLIND;
    const isWarmingUp = pool.threads <= 2 && realNow() - this.#started < WARM_UP_MILLISECONDS;
    const share = Math.max(Math.ceil(((end - start) * events) / (2 * pool.threads)), TASK_STEPS.least);
    const statesInTask = () => Math.ceil(Math.min(this.#taskSteps, share) / events);
    function* slices() {
      for (let first = start, states; first < end; first += states)
        yield { first, states: (states = Math.min(statesInTask(), end - first)) };
    }
    const expansions = pool.inOrder(
      slices(),
      async ({ first, states }) => {
        const input = {
          ...this.#keying,
          depth,
          isBlind,
          sources: table.hashesOf(first, states),
          paths: table.pathsTo(first, states, depth),
        };
        return { first, expansion: await pool.run(handle, { name: 'expand', input }) };
      },
      isWarmingUp ? 0 : 2,
    );
    for await (const { first, expansion } of expansions) {
      const steps = expansion.codes.length;
      if (graph.bytesWith(steps) > this.#graphBytes) this.#stoppedBy = 'memory ran out';
      if (this.#stoppedBy) return;
      graph.add(first, events, expansion, untilFinding);
      if (untilFinding && graph.counterexample) return;
      expansion.ran.forEach(
        (ran, side) =>
          (this.#ran[side] = ran.map((flag, probe) => flag | (this.#ran.at(side)?.[probe] ?? 0))),
      );
      const wanted = (steps * TASK_MILLISECONDS) / expansion.milliseconds;
      this.#taskSteps = Math.max(Math.min(wanted, 4 * this.#taskSteps, TASK_STEPS.most), 1);
      this.observer.exploring?.({ length: depth + 1, states: table.size, steps: graph.steps });
      if (realNow() > this.#deadline && first + steps / events < end) this.#stoppedBy = 'time ran out';
    }
    graph.levels.push(end);
  }

  get #graphBytes(): number {
    const bytes = this.question.megabytes * MEBIBYTE;
    return Math.max(bytes - (this.pool.threads + 1) * THREAD_BYTES, bytes / 8);
  }

  /** What has been found so far, once the plain code has borne it out. */
  async proof(): Promise<Proof> {
    const graph = this.#graph as StateGraph;
    const { suite } = this.subject;
    const { everyLength: isAsked, counting } = this.question;
    const found = graph.counterexample;
    const boundReader = boundReaderIn(this.subject);
    const isClosed = graph.isClosed && this.#stoppedBy === undefined;
    const everyLength = isClosed && !found && boundReader === undefined;
    const isCut = found !== undefined && this.#bails;
    const judgedTo = isClosed && !isCut && !(isAsked && (everyLength || found)) ? suite.length : graph.depth;
    const decidedTo = Math.max(judgedTo, found?.length ?? 0);

    const isAnswered = isCut || (isAsked ? isClosed && (everyLength || found) : decidedTo === suite.length);
    let stoppedBy =
      isAnswered && (isCut || graph.depth >= (found?.length ?? 0))
        ? undefined
        : (this.#stoppedBy ?? `the states had not closed by length ${decidedTo}`);
    const lastCounted = isCut ? decidedTo : judgedTo;
    const counts: Counts<bigint>[] = [];
    let countingSteps = 0;
    for (const [row, steps] of counting ? countsByLength(graph, this.subject) : []) {
      if (counts.length === lastCounted) break;
      counts.push(row);
      if (counts.length === lastCounted) break;
      const isOwed = stoppedBy === undefined && !(isAsked && everyLength);
      if (!isOwed && (countingSteps += steps) > UNASKED_COUNTING_STEPS) break;
      if (isOwed && realNow() > this.#deadline) {
        stoppedBy = 'time ran out';
        break;
      }
    }

    const fieldsOf = (which: 'differing' | 'defined') =>
      [
        ...new Set(graph.outcomes.flatMap((outcome) => (outcome.kind === 'compared' ? outcome[which] : []))),
      ].sort();
    const isOpen = stoppedBy !== undefined && !found;
    return {
      engine: 'explorer',
      decidedTo,
      counts,
      isLastPartial: counts.length > judgedTo,
      differing: fieldsOf('differing'),
      defined: fieldsOf('defined'),
      isAllExcluded: graph.isAllExcluded,
      counterexample: await this.#confirm(
        graph,
        found ? found.length - 1 : everyLength ? Infinity : decidedTo,
      ),
      stoppedBy,
      exploration: {
        everyLength,
        states: graph.table.size,
        steps: graph.steps,
        collisionChance: collisionChance(graph.table.size),
        ignored: this.subject.specification.definition.ignore,
        keptApartBy: isOpen && counting ? await this.#separators(graph, boundReader) : undefined,
        exercised: counting ? this.#exercised(graph) : undefined,
      },
    };
  }

  async #confirm(graph: StateGraph, cleanTo: number) {
    const { suite, specification } = this.subject;
    const { ignore } = specification.definition;
    // What a subject says makes no difference is taken on less trust than what was seen to be equal.
    const pairs = sampleMerges(graph, this.subject, MERGES_CHECKED * (ignore ? 8 : 1), this.question.seed);
    const input = { pairs, counterexample: graph.counterexample, cleanTo };
    const { counterexample, discrepancy } = await this.pool.run(this.handle, { name: 'confirm', input });
    if (discrepancy === undefined) return counterexample;
    const cause = ignore
      ? `something in ignore (${ignore.join(', ')}) does make a difference`
      : 'it keeps state outside JavaScript, or is not deterministic';
    throw badInput(
      `suite ${suite.name} cannot be explored, because ${cause}: as it is written, ${discrepancy}`,
    );
  }

  async #separators(
    { levels, table, firstOpaque, isClosed, depth }: StateGraph,
    boundReader: string | undefined,
  ): Promise<Separator[]> {
    const reader = isClosed ? boundReader : this.#positionReader;
    if (isClosed && reader) return [{ path: reader, kind: 'position', detail: 'reads the bound' }];
    const spread = (from: number, to: number) =>
      Array.from({ length: Math.min(to - from, STATES_DIAGNOSED) }, (_, index) =>
        table.pathTo(
          from +
            Math.floor((index * (to - from - 1)) / Math.max(Math.min(to - from, STATES_DIAGNOSED) - 1, 1)),
        ),
      );
    const latest = [
      ...(firstOpaque === undefined ? [] : [table.pathTo(firstOpaque)]),
      ...spread(levels[depth], table.size),
    ];
    const half = Math.max(depth >> 1, 1);
    const earlier = [
      ...spread(0, levels.at(half) ?? 1),
      ...spread(levels.at(half) ?? 0, levels.at(half + 1) ?? 0),
    ];
    const found = await this.pool.run(this.handle, {
      name: 'diagnose',
      input: { ...this.#keying, earlier, latest },
    });
    return reader ? [{ path: reader, kind: 'position', detail: 'reads its position' }, ...found] : found;
  }

  #exercised(graph: StateGraph) {
    const { space } = this.subject;
    const { neverEnabled, neverChangedState } = graph.idleEvents();
    const eventsOf = (ranks: readonly number[]) =>
      this.#keying.isPositional ? [] : ranks.slice(0, MOST_EVENTS_LISTED).map((rank) => space.event(0, rank));
    const isInstrumented = this.#ran.length > 0 && this.handle.reloadedFor === undefined;
    return {
      neverEnabled: eventsOf(neverEnabled),
      neverChangedState: eventsOf(neverChangedState),
      files: isInstrumented ? coverageOf(this.subject, this.#ran[0], this.#ran[1]) : undefined,
    };
  }
}
