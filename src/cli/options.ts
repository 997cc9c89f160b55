// Options that several commands share.
import type * as v from 'valibot';
import type { Argv, Options as FlagOptions } from 'yargs';
import { validate } from '../base/json.ts';
import { flagsIn, type Options } from '../base/options.ts';
import { PAPER_MANIFEST } from '../engine/options.ts';

/** yargs gives a list for an option that is repeated. The last one counts. */
const last = (typed: string | string[]) => [typed].flat().at(-1) as string;

export const text = (describe: string) =>
  ({ type: 'string', requiresArg: true, describe, coerce: last }) as const;
export const flag = (describe: string) => ({ type: 'boolean', describe }) as const;
export const list = (describe: string) =>
  ({ type: 'string', requiresArg: true, describe, array: true }) as const;
// It is read as text, because yargs adds a repeated 1 to the number before it.
export const number = (describe: string) =>
  ({
    ...text(describe),
    coerce: (typed: string | string[]) => (last(typed).trim() === '' ? NaN : Number(last(typed))),
  }) as const;

/** The flags of a library function's options. `defaulted` are those that it requires, but the command fills in. */
export function flagsOf(
  entries: v.ObjectEntries,
  defaulted: readonly string[] = [],
): Record<string, FlagOptions> {
  const flags = flagsIn(entries).map(({ name, schema, type, repeats, describe, choices }) => {
    const fallback: unknown = Reflect.get(schema, 'default');
    const shown =
      typeof fallback === 'string' || typeof fallback === 'number'
        ? `${describe} [default: ${fallback}]`
        : describe;
    const kind = repeats ? list : { string: text, number, boolean: flag }[type];
    return [
      name,
      {
        ...kind(shown),
        ...(choices && { choices }),
        demandOption: schema.type !== 'optional' && !defaulted.includes(name),
      },
    ] as const;
  });
  return Object.fromEntries(flags);
}

/** What was typed for those flags, as the function takes it. It is checked here too, so that an error names the flag. */
export function optionsFrom<Entries extends v.ObjectEntries>(
  entries: Entries,
  given: Readonly<Record<string, unknown>>,
): Options<Entries> {
  const typed = flagsIn(entries).filter(({ name }) => given[name] !== undefined);
  return Object.fromEntries(
    typed.map(({ key, name, parse, schema }) => {
      const value = parse ? parse(given[name] as never) : given[name];
      validate(schema, value, `--${name}`);
      return [key, value];
    }),
  ) as Options<Entries>;
}

/** For a command that takes a manifest or a subject file. Only the command line has the paper's as a default. */
export const withSubject = (parser: Argv, entries: v.ObjectEntries) =>
  parser.options(flagsOf(entries)).positional('subject', {
    type: 'string',
    describe: "A subject file or a manifest [default: the paper's manifest]",
  });

export const manifestOf = ({ subject }: { readonly subject?: string }) => subject ?? PAPER_MANIFEST;

export const destination = (what: string) =>
  ({ ...text(`Write ${what} to this file, or with none to standard output`), requiresArg: false }) as const;

export const ROWS = destination('keep or drop for each event (CSV, or Parquet if named .parquet)');

/** For a command that reads frames or sentences. */
export const withSource = (parser: Argv, entries: v.ObjectEntries, defaulted?: readonly string[]) =>
  parser.options(flagsOf(entries, defaulted)).positional('file', {
    type: 'string',
    demandOption: true,
    describe: 'Frames or sentences, a folder of them, or - for standard input',
  });

/** `optionsFrom`, with the file that the command names. yargs reads a lone dash as an empty string. */
export const fileOptionsFrom = <Entries extends v.ObjectEntries>(
  entries: Entries,
  given: Readonly<Record<string, unknown>>,
): Options<Entries> => ({ ...optionsFrom(entries, given), file: given.file === '' ? '-' : given.file });

/** A new folder under results/, named for the moment. */
export function defaultOut(kind: string): string {
  return `results/${kind}-${new Date()
    .toISOString()
    .replace(/[-:]|Z/g, '')
    .replace(/[T.]/g, '-')}`;
}
