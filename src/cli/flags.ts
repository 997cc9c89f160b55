// Flags and arguments, each with the type of what it gives a command.
import { Argument, InvalidArgumentError, Option } from 'commander';
import type { Flag } from '../base/options.ts';

export interface Input<Value> {
  /** `name` is in kebab case. */
  readonly declare: (name: string) => readonly (Option | Argument)[];
  /** Only for its type. */
  readonly value?: Value;
}

type Parse = (typed: string, earlier: unknown) => unknown;

const PARSERS: Record<'string' | 'number' | 'list', Parse> = {
  string: (typed) => typed,
  number: (typed) => (typed.trim() === '' ? NaN : Number(typed)),
  list: (typed, earlier = []) => [...(earlier as string[]), typed],
};

/** Of a flag that is repeated the last counts, unless it `repeats`. */
export function flagFor<Value>({ describe, type, repeats, choices }: Flag, isRequired = false): Input<Value> {
  function declare(name: string): Option[] {
    if (type === 'boolean') return [new Option(`--${name}`, describe), new Option(`--no-${name}`).hideHelp()];
    const option = new Option(`--${name} <${type === 'number' ? 'n' : 'value'}>`, describe);
    const { parseArg: check } = choices ? option.choices(choices) : {};
    const parse: Parse = (typed, earlier) => {
      if (typed.startsWith('--')) throw new InvalidArgumentError('Its value is missing.');
      check?.(typed, undefined);
      return PARSERS[repeats ? 'list' : type](typed, earlier);
    };
    return [option.argParser(parse).makeOptionMandatory(isRequired)];
  }
  return { declare };
}

export const text = (describe: string) => flagFor<string | undefined>({ describe, type: 'string' });
export const flag = (describe: string) => flagFor<boolean | undefined>({ describe, type: 'boolean' });

export const someOf = <const Choice extends string>(describe: string, choices: readonly Choice[]) =>
  flagFor<Choice[] | undefined>({ describe, type: 'string', repeats: true, choices });

/** A file to write, or `-` for standard output. */
export const destination = (what: string): Input<string | undefined> => ({
  declare: (name) => [
    new Option(`--${name} [file]`, `Write ${what} to this file, or with none to standard output`).preset('-'),
  ],
});

const argument = <Value>(describe: string, spell: (name: string) => string): Input<Value> => ({
  declare: (name) => [new Argument(spell(name), describe)],
});

export const required = (describe: string) => argument<string>(describe, (name) => `<${name}>`);
export const optional = (describe: string) => argument<string | undefined>(describe, (name) => `[${name}]`);
export const several = (describe: string) => argument<string[]>(describe, (name) => `<${name}...>`);
export const anyNumber = (describe: string) => argument<string[]>(describe, (name) => `[${name}...]`);
