import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';
import { ExitStatus } from '../base/errors.ts';
import { print, printJson, printPieces, tell } from './terminal.ts';

/** What a command has to say: one document for --json, and the same for people. */
export interface Report {
  readonly status: number;
  /** The parts of the input that were bad. The rest is reported, and the status becomes 2. */
  readonly errors?: readonly string[];
  readonly json: unknown;
  readonly text: () => readonly string[];
  /** A document in another format, to print in place of either. */
  readonly raw?: Iterable<string>;
}

interface Definition<Options> {
  readonly usage: string;
  readonly summary: string;
  readonly examples: readonly (readonly [command: string, meaning: string])[];
  readonly options: (parser: Argv) => Argv<Options>;
  /** Imports what it needs itself, so that no command pays to load another. */
  readonly run: (options: ArgumentsCamelCase<Options>) => Promise<Report>;
}

const MOST_ERRORS = 50;

export const statusOf = (ok: boolean) => (ok ? ExitStatus.ok : ExitStatus.finding);

export interface Command {
  readonly usage: string;
  readonly summary: string;
  /** A yargs command whose handler only hands over its work. */
  readonly module: (choose: (work: () => Promise<void>) => void) => CommandModule;
}

export function command<Options>({ usage, summary, examples, options, run }: Definition<Options>): Command {
  async function work(given: ArgumentsCamelCase): Promise<void> {
    const { status, errors = [], json, text, raw } = await run(given as ArgumentsCamelCase<Options>);
    await (raw ? printPieces(raw) : given.json ? printJson(json) : print(text()));
    for (const error of errors.slice(0, MOST_ERRORS)) tell(`stepsweep: ${error}`);
    if (errors.length > MOST_ERRORS)
      tell(`stepsweep: ${errors.length - MOST_ERRORS} more errors are listed by --json`);
    process.exitCode = errors.length > 0 ? ExitStatus.badInput : status;
  }
  const module: Command['module'] = (choose) => ({
    command: usage,
    describe: false,
    builder: (parser) =>
      options(parser.usage(`$0 ${usage}\n\n${summary}`)).example(
        examples.map(([words, meaning]) => [`$0 ${words}`, meaning]),
      ),
    handler(given) {
      choose(() => work(given));
    },
  });
  return { usage, summary, module };
}
