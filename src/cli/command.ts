import { Argument, Command } from 'commander';
import { ExitStatus } from '../base/errors.ts';
import { kebabCase } from '../base/options.ts';
import { table } from '../base/text.ts';
import type { Input } from './flags.ts';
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

type Inputs = Readonly<Record<string, Input<unknown>>>;
type Given<Declared extends Inputs> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Input<infer Value> ? Value : never;
} & { readonly json?: boolean };

interface Definition<Declared extends Inputs> {
  readonly name: string;
  readonly summary: string;
  readonly examples: readonly (readonly [command: string, meaning: string])[];
  /** Its arguments, in order, and its flags. */
  readonly inputs: Declared;
  /** Imports what it needs itself, so that no command pays to load another. */
  readonly run: (given: Given<Declared>) => Promise<Report>;
}

const MOST_ERRORS = 50;

export const statusOf = (ok: boolean) => (ok ? ExitStatus.ok : ExitStatus.finding);

async function deliver({ status, errors = [], json, text, raw }: Report, isJson = false): Promise<void> {
  await (raw ? printPieces(raw) : isJson ? printJson(json) : print(text()));
  for (const error of errors.slice(0, MOST_ERRORS)) tell(`stepsweep: ${error}`);
  if (errors.length > MOST_ERRORS)
    tell(`stepsweep: ${errors.length - MOST_ERRORS} more errors are listed by --json`);
  process.exitCode = errors.length > 0 ? ExitStatus.badInput : status;
}

function examplesText(examples: Definition<Inputs>['examples']): string {
  const lines = table(examples).map((line) => `  stepsweep ${line}`);
  return ['', 'Examples:', ...lines].join('\n');
}

export function command<Declared extends Inputs>({
  name,
  summary,
  examples,
  inputs,
  run,
}: Definition<Declared>): Command {
  const made = new Command(name).description(summary).addHelpText('after', () => examplesText(examples));
  for (const part of Object.entries(inputs).flatMap(([key, { declare }]) => declare(kebabCase(key)))) {
    if (part instanceof Argument) made.addArgument(part);
    else made.addOption(part);
  }
  return made.action(async () => {
    const named = made.registeredArguments.map((each, index): [string, unknown] => [
      each.name(),
      made.processedArgs[index],
    ]);
    const given = { ...made.optsWithGlobals(), ...Object.fromEntries(named) } as Given<Declared>;
    await deliver(await run(given), given.json);
  });
}
