// Messages are written with the command line's flags. A caller of the library reads its options' names in their place.
import { StepsweepError } from '../base/errors.ts';
import { flagsIn } from '../base/options.ts';
import { agreementOptions, checkOptions, motionOptions } from '../driving/options.ts';
import {
  auditOptions,
  fuzzOptions,
  mutateOptions,
  proveOptions,
  replayOptions,
  sweepOptions,
} from '../engine/options.ts';

const OPTION_OF_FLAG = new Map(
  [
    sweepOptions,
    proveOptions,
    fuzzOptions,
    mutateOptions,
    replayOptions,
    auditOptions,
    checkOptions,
    motionOptions,
    agreementOptions,
  ]
    .flatMap(flagsIn)
    .map(({ name, key }) => [`--${name}`, `\`${key}\``]),
);

/** Users' own text, such as a program's command and its output, is in double quotes or after the first line. */
const QUOTED_OR_FLAG = /"[^"\n]*"|\n[^]*|(?<=^|[ (])--[a-z-]+(?![\w=/-]|\.\w)/g;

export const reworded = (message: string) =>
  message.replace(QUOTED_OR_FLAG, (found) => OPTION_OF_FLAG.get(found) ?? found);

/** A result whose errors name options too. */
export const withErrors = <Result extends { readonly errors: string[] }>(result: Result): Result => ({
  ...result,
  errors: result.errors.map(reworded),
});

function rethrow(error: unknown): never {
  if (error instanceof StepsweepError) {
    const message = reworded(error.message);
    error.stack = error.stack?.replace(error.message, () => message);
    error.message = message;
  }
  throw error;
}

/** The same function, whose errors say `maxRecords` where the command line's say --max-records. */
export function namingOptions<Command extends (...given: never[]) => unknown>(command: Command): Command {
  return ((...given) => {
    try {
      const result = command(...given);
      return result instanceof Promise ? result.catch(rethrow) : result;
    } catch (error) {
      return rethrow(error);
    }
  }) as Command;
}
