// An external program as the implementation. docs/programs.md describes the protocol.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { parentPort } from 'node:worker_threads';
import { PATIENCE_SECONDS } from '../../base/deadline.ts';
import { badInput, unfinished, type StepsweepError } from '../../base/errors.ts';
import { MEBIBYTE } from '../../base/files.ts';
import type { History } from '../domain/space.ts';
import type { Subject } from '../subject/contract.ts';

/** Tells the pool which processes to kill when it closes: a worker that is terminated cannot. */
export interface ProcessNews {
  readonly pid: number;
  readonly running: boolean;
}

const KEPT_STDERR = 4000;
const MAX_ANSWER_BYTES = 256 * MEBIBYTE;

const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Kills a program's shell, and all that it started. */
export function killGroup(pid: number): void {
  if (!HAS_PROCESS_GROUPS) {
    spawnSync('taskkill', ['/pid', `${pid}`, '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

const excerpt = (text: string) => (text.length > 200 ? `${text.slice(0, 200)}…` : text);

export class ExternalProgram {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string, undefined>;
  /** Says how the program ended, once it has and its standard error has been read. */
  readonly #ended: Promise<string>;
  #stderr = '';
  #answerBytes = 0;
  #hasEnded = false;

  constructor(
    private readonly command: string,
    folder: string,
    private readonly subject: Subject,
  ) {
    const child = (this.#child = spawn(command, {
      shell: true,
      cwd: folder,
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    }));
    const announce = (running: boolean) => child.pid && parentPort?.postMessage({ pid: child.pid, running });
    announce(true);
    this.#ended = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve(`could not start: ${message}`));
      child.on('close', (status, signal) => {
        this.#hasEnded = true;
        announce(false);
        resolve(signal ? `was killed by ${signal}` : `exited with status ${status ?? 0}`);
      });
    });
    // A broken pipe means that the program has ended, which is reported as such.
    child.stdin.on('error', () => undefined);
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR)));
    child.stdout.on('data', ({ length }: Buffer) => {
      if ((this.#answerBytes += length) > MAX_ANSWER_BYTES) this.stop();
    });
    this.#lines = createInterface({ input: child.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
  }

  /** The program's state after each history. */
  async ask(sequences: readonly History[]): Promise<readonly unknown[]> {
    const {
      suite: { parameters },
      oracleFields: fields,
    } = this.subject;
    this.#answerBytes = 0;
    this.#child.stdin.write(`${JSON.stringify({ parameters, sequences })}\n`);
    const line = await this.#nextLine();
    let states: unknown;
    try {
      states = JSON.parse(line);
    } catch {
      throw await this.#fail(badInput, `answered a line that is not JSON: ${excerpt(line)}`);
    }
    if (!Array.isArray(states) || states.length !== sequences.length) {
      throw await this.#fail(
        badInput,
        `must answer with an array of ${sequences.length} states, not: ${excerpt(line)}`,
      );
    }
    for (const [index, state] of (states as unknown[]).entries()) {
      const absent = fields.find((field) => !Object.hasOwn(Object(state) as object, field));
      if (absent === undefined) continue;
      const [answer, question] = [state, sequences[index]].map((value) => excerpt(JSON.stringify(value)));
      throw await this.#fail(
        badInput,
        `gave no field ${absent} (--compare narrows the fields) in ${answer}, its answer to ${question}`,
      );
    }
    return states as unknown[];
  }

  stop(): void {
    // The number of a process that has ended may be another's by now.
    if (this.#child.pid && !this.#hasEnded) killGroup(this.#child.pid);
  }

  async #nextLine(): Promise<string> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<'late'>(
      (resolve) => (timer = setTimeout(resolve, PATIENCE_SECONDS * 1000, 'late')),
    );
    const answer = this.#lines.next().then(async ({ value }) => value ?? { end: await this.#ended });
    const first = await Promise.race([answer.then((value) => ({ value })), late]);
    clearTimeout(timer);
    if (first === 'late')
      throw await this.#fail(
        unfinished,
        `gave no answer within ${PATIENCE_SECONDS} s; it may hang, or not flush its output`,
      );
    if (typeof first.value === 'string') return first.value;
    throw await this.#fail(unfinished, `${first.value.end} before it answered`);
  }

  async #fail(kind: (message: string) => StepsweepError, cause: string): Promise<StepsweepError> {
    // A program that fails often explains itself a moment later.
    this.#child.stdin.end();
    await Promise.race([this.#ended, new Promise((resolve) => setTimeout(resolve, 200))]);
    this.stop();
    const stderr = this.#stderr.trim()
      ? `Its standard error:\n${this.#stderr.trimEnd()}`
      : 'Its standard error was empty.';
    return kind(`suite ${this.subject.suite.name}: the program "${this.command}" ${cause}\n${stderr}`);
  }
}
