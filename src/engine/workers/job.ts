import { badInput } from '../../base/errors.ts';
import { checkBranches } from '../compiler/check-branches.ts';
import { unlessDeclined } from '../compiler/declined.ts';
import type { Source } from '../environment/clock.ts';
import type { Snapshot } from '../heap/snapshot.ts';
import { sharedBySides } from '../interpreter/mistakes.ts';
import { answersOf, survey } from '../interpreter/survey.ts';
import { isNative, kernelsFor, type EngineChoice } from '../kernel/engines.ts';
import type { Kernels } from '../kernel/lanes.ts';
import type { Sources } from '../loader/sources.ts';
import type { Suite } from '../manifest/manifest.ts';
import type { Selection } from '../manifest/selection.ts';
import type { Engine } from '../options.ts';
import type { Range } from '../results/counts.ts';
import type { Subject, Survey } from '../subject/contract.ts';
import { link, type LinkedSuite } from '../subject/linked.ts';
import { loadSubject, surveyed, type InlineSuite } from '../subject/subject.ts';
import { Evaluator } from '../sweep/evaluator.ts';
import type { Task } from './tasks.ts';

let handles = 0;

/** All that a worker needs to load a subject, and what the workers have noticed of it. */
export class SubjectHandle {
  readonly id = handles++;
  /** Which of the clock, the timers and random numbers it has asked for. */
  readonly used = new Set<Source>();
  /** Why its modules are loaded afresh for each sequence. */
  reloadedFor: string | undefined;

  constructor(
    readonly source: LinkedSuite | InlineSuite,
    readonly survey: Survey,
    /** The files of an external program, which stay on the main thread. */
    readonly programFiles: ReadonlyMap<string, Uint8Array> = new Map(),
  ) {}
}

/** A suite that is loaded on the main thread too, where it is planned and compiled. */
export class Job extends SubjectHandle {
  /** Why the compiler would not take it. */
  declined: string | undefined;
  /** How many sequences were run on both engines before the kernels were trusted. */
  crossChecked = 0;
  /** About what share of its sequences the scalar engine must run, where `enabled` rules out nearly all. */
  enabledShare = 1;
  kernels: readonly Kernels[] | undefined;
  #evaluator: Evaluator | undefined;
  #firstAnswers: string | undefined;
  #shared: Snapshot | undefined;

  private constructor(
    readonly subject: Subject,
    readonly sources: Sources,
    ...handle: ConstructorParameters<typeof SubjectHandle>
  ) {
    super(...handle);
  }

  /** `stored` is what a stored run says of the survey, which stands in for this one's. */
  static async of(
    suite: Suite,
    { sources, inline }: Pick<Selection, 'sources' | 'inline'>,
    stored?: Partial<Survey>,
  ): Promise<Job> {
    const source = inline ? { suite, inline } : await link(suite, sources);
    const subject = await loadSubject(source);
    const shared = inline && (await sharedBySides(subject));
    const found = { ...(await survey(subject)), ...stored };
    const job = new Job(surveyed(subject, found), sources, source, found, programFilesOf(suite, sources));
    if (inline) {
      job.#shared = shared;
      job.#firstAnswers = await answersOf(job.evaluator.interpreter);
      await job.requireRepeatable();
    }
    return job;
  }

  /** The modules of an inline subject cannot be reset, so any state in them shows only in answers that change. */
  async requireRepeatable(): Promise<void> {
    if (this.#firstAnswers === undefined) return;
    const isRepeated = this.#firstAnswers === (await answersOf(this.evaluator.interpreter));
    if (isRepeated && !this.#shared?.hasChanged) return;
    const sign = isRepeated
      ? 'changes an object that the model and the reference share'
      : 'gave other answers when the same sequences were run again';
    throw badInput(
      `the subject ${sign}, so it keeps state outside what initial() makes. ` +
        'Put it in a file of its own and pass the URL of that: its modules are then reset for each sequence',
    );
  }

  /** For work on this thread. */
  get evaluator(): Evaluator {
    return (this.#evaluator ??= new Evaluator(this.subject));
  }

  get engine(): Engine {
    return this.kernels ? (this.kernels.some(isNative) ? 'native' : 'lanes') : 'scalar';
  }

  get gates(): number | undefined {
    return this.kernels?.at(-1)?.gates;
  }

  /** Moves the job to a compiled engine, unless the compiler declines. */
  async compile(seed: string, choice: EngineChoice = { engine: 'lanes' }): Promise<void> {
    const compiled = unlessDeclined(() => kernelsFor(this.subject, choice));
    if (typeof compiled === 'string') {
      this.declined = compiled;
      return;
    }
    await checkBranches(compiled.compilation, this.evaluator.interpreter, seed);
    this.kernels = compiled.kernels;
    this.crossChecked = await this.evaluator.crossCheck(this.kernels, seed);
  }

  lanesFor({ length }: Range): Task['lanes'] {
    return this.kernels && { length, kernels: this.kernels[length - 1] };
  }
}

function programFilesOf({ exec }: Suite, { files }: Sources): Map<string, Uint8Array> {
  return new Map(exec?.files.map((name) => [name, files.get(name) ?? new Uint8Array()]));
}

export const jobsOf = (selection: Pick<Selection, 'suites' | 'sources' | 'inline'>) =>
  Promise.all(selection.suites.map((suite) => Job.of(suite, selection)));

export function requireFile({ inline }: Selection, purpose: string): void {
  if (inline) throw badInput(`${purpose} needs the subject's file, and not the subject as an object`);
}
