// An option is declared once, as a schema. Its type, its checking and its flag on the command line all follow from that.
import * as v from 'valibot';

/** How an option is given on the command line. */
export interface Flag {
  readonly describe: string;
  readonly type: 'string' | 'number' | 'boolean';
  /** The default is the option's own name, in kebab case. */
  readonly name?: string;
  /** Whether each use adds to a list. Otherwise the last one counts. */
  readonly repeats?: boolean;
  readonly choices?: readonly string[];
  /** From what was typed to what the library takes. */
  readonly parse?: (typed: never) => unknown;
}

const flags = new WeakMap<v.GenericSchema, Flag>();

export const kebabCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Those of some options that have a flag. `key` is the option's name, and `name` the flag's. */
export function flagsIn(entries: v.ObjectEntries) {
  return Object.entries(entries).flatMap(([key, schema]) => {
    const described = flags.get(schema);
    return described
      ? {
          ...described,
          key,
          schema,
          name: kebabCase(described.name ?? key),
        }
      : [];
  });
}

/** An option that the command line has too. */
export function option<Schema extends v.GenericSchema>(schema: Schema, flag: Flag): Schema {
  flags.set(schema, flag);
  return schema;
}

export const text = (describe: string) => ({ describe, type: 'string' }) as const;
export const number = (describe: string) => ({ describe, type: 'number' }) as const;
export const path = (what: string) => v.pipe(v.string(), v.nonEmpty(`must name a ${what}`));

/** An option that is one of a few words. */
export function oneOf<
  const Choices extends readonly string[],
  const Fallback extends Choices[number] | undefined = undefined,
>(describe: string, choices: Choices, fallback?: Fallback) {
  return option(v.optional(v.picklist(choices), fallback as Fallback), { ...text(describe), choices });
}

export const toggle = (describe: string) =>
  option(v.optional(v.boolean(), false), { describe, type: 'boolean' });

type Schema<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>;
type Unchanged<T> = T extends readonly (infer Item)[] ? readonly Item[] : T;

/** What a caller passes. */
export type Options<Entries extends v.ObjectEntries> = {
  readonly [Name in keyof v.InferInput<Schema<Entries>>]: Unchanged<v.InferInput<Schema<Entries>>[Name]>;
};

/** The same once it is checked, with every default filled in. */
export type Settings<Entries extends v.ObjectEntries> = v.InferOutput<Schema<Entries>>;
