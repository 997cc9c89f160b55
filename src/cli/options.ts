// Options that several commands share.
import type * as v from 'valibot';
import { validate } from '../base/json.ts';
import { flagsIn, kebabCase, type Options } from '../base/options.ts';
import { PAPER_MANIFEST } from '../engine/options.ts';
import { destination, flagFor, optional, required } from './flags.ts';

/** The flags of a library function's options. `defaulted` are those that it requires, but the command fills in. */
export function flagsOf(entries: v.ObjectEntries, defaulted: readonly string[] = []): object {
  const flags = flagsIn(entries).map(({ name, schema, ...flag }) => {
    const fallback: unknown = Reflect.get(schema, 'default');
    const isShown = typeof fallback === 'string' || typeof fallback === 'number';
    const describe = isShown ? `${flag.describe} [default: ${fallback}]` : flag.describe;
    return [
      name,
      flagFor({ ...flag, describe }, schema.type !== 'optional' && !defaulted.includes(name)),
    ] as const;
  });
  return Object.fromEntries(flags);
}

/** What was typed for those flags, as the function takes it. It is checked here too, so that an error names the flag. */
export function optionsFrom<Entries extends v.ObjectEntries>(
  entries: Entries,
  given: object,
): Options<Entries> {
  const byFlag = new Map(
    Object.entries(given).map(([key, typed]: [string, unknown]) => [kebabCase(key), typed]),
  );
  const options = flagsIn(entries).flatMap(({ key, name, parse, schema }) => {
    const typed = byFlag.get(name);
    if (typed === undefined) return [];
    const value = parse ? parse(typed as never) : typed;
    validate(schema, value, `--${name}`);
    return [[key, value] as const];
  });
  return Object.fromEntries(options) as Options<Entries>;
}

/** For a command that takes a manifest or a subject file. Only the command line has the paper's as a default. */
export const withSubject = (entries: v.ObjectEntries) => ({
  subject: optional("A subject file or a manifest [default: the paper's manifest]"),
  ...flagsOf(entries),
});

export const manifestOf = ({ subject }: { readonly subject?: string }) => subject ?? PAPER_MANIFEST;

export const ROWS = destination('keep or drop for each event (CSV, or Parquet if named .parquet)');

/** For a command that reads frames or sentences. */
export const withSource = (entries: v.ObjectEntries, defaulted?: readonly string[]) => ({
  file: required('Frames or sentences, a folder of them, or - for standard input'),
  ...flagsOf(entries, defaulted),
});

/** `optionsFrom`, with the file that the command names. */
export const fileOptionsFrom = <Entries extends v.ObjectEntries>(
  entries: Entries,
  given: { readonly file: string },
): Options<Entries> => ({ ...optionsFrom(entries, given), file: given.file });

/** A new folder under results/, named for the moment. */
export function defaultOut(kind: string): string {
  return `results/${kind}-${new Date()
    .toISOString()
    .replace(/[-:]|Z/g, '')
    .replace(/[T.]/g, '-')}`;
}
