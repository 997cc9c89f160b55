// From a manifest and a user's overrides to the suites that will run.
import { dirname, posix, resolve } from 'node:path';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { validate, wholeNumber } from '../../base/json.ts';
import { packaged } from '../../base/package.ts';
import {
  MAX_LENGTH,
  parametersSchema,
  suiteEntries,
  suiteSchema,
  type Parameters,
  type Suite,
} from './manifest.ts';
import { openManifest, pinNow } from './pins.ts';
import { collectSources, commonFolder, nameWithin, type Sources } from '../loader/sources.ts';

export const PAPER_MANIFEST = packaged('manifests/paper.json');

/** How every command that runs a subject chooses it. */
export interface SubjectOptions {
  /** The manifest's path. The default is the paper's, which ships with stepsweep. */
  readonly manifest?: string;
  /** A suite to run in place of a manifest. Its paths are from the working folder, and it needs no pins. */
  readonly subject?: Omit<v.InferInput<typeof suiteSchema>, 'name'> & { readonly name?: string };
  /** The suites to run. The default is all of them. */
  readonly suite?: string | readonly string[];
  /** Other values for some of the suite's parameters. */
  readonly set?: Parameters;
  /** Another bound on the length of sequences. */
  readonly length?: number;
  /** The path of a model to run in place of the suite's. */
  readonly model?: string;
  /** A shell command to run in place of the suite's model. */
  readonly exec?: string;
  /** The paths of that program's files. */
  readonly execFiles?: readonly string[];
  /** The fields to compare. The default is all that the oracle gives. */
  readonly compare?: readonly string[];
}

export const subjectOptionEntries = {
  manifest: v.optional(v.string(), PAPER_MANIFEST),
  subject: v.optional(v.looseObject({})),
  suite: v.optional(
    v.pipe(
      v.union([v.string(), v.array(v.string())]),
      v.transform((names) => [names].flat()),
    ),
    [],
  ),
  set: v.optional(parametersSchema, {}),
  length: v.optional(wholeNumber(1, MAX_LENGTH)),
  model: v.optional(v.pipe(v.string(), v.nonEmpty('must name a file'))),
  exec: v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty('must be a command'))),
  execFiles: v.optional(v.array(v.string()), []),
  compare: suiteEntries.compare,
};

type Choice = v.InferOutput<v.ObjectSchema<typeof subjectOptionEntries, undefined>>;

export interface Selection {
  readonly suites: readonly Suite[];
  readonly sources: Sources;
  /** Each way in which this is not the manifest as it was pinned. */
  readonly overrides: readonly string[];
}

export function chooseSuites(
  all: readonly Suite[],
  names: readonly string[],
  manifest: string,
): readonly Suite[] {
  const unknown = names.find((name) => !all.some((suite) => suite.name === name));
  if (unknown !== undefined) {
    throw badInput(
      `${manifest} has no suite "${unknown}"; its suites are ${all.map(({ name }) => name).join(', ')}`,
    );
  }
  return all.filter(({ name }) => names.length === 0 || names.includes(name));
}

function checkParameters({ name, parameters }: Suite, set: Parameters): void {
  for (const [key, value] of Object.entries(set)) {
    if (!Object.hasOwn(parameters, key)) {
      throw badInput(
        `suite ${name} has no parameter "${key}"; it has ${Object.keys(parameters).join(', ') || 'none'}`,
      );
    }
    if (typeof value !== typeof parameters[key]) {
      throw badInput(
        `the parameter ${key} must be a ${typeof parameters[key]}, not ${JSON.stringify(value)}`,
      );
    }
  }
}

/** What a user put in the place of a suite's model. Its files are pinned under a folder of their own. */
interface Replacement {
  readonly sources: Sources;
  readonly suite: Pick<Suite, 'model' | 'exec'>;
  readonly option: string;
}

function replacementOf({ model, exec, execFiles }: Choice, sources: Sources): Replacement | undefined {
  if (model !== undefined && exec !== undefined) throw badInput('give --model or --exec, not both');
  if (execFiles.length > 0 && exec === undefined) throw badInput('--exec-file needs --exec');
  const place = model === undefined ? resolve('inside') : resolve(model);
  const declared = execFiles.map((file) => resolve(file));
  const { files, packages } = collectSources(model === undefined ? [] : [place], declared);
  const root = commonFolder([place, ...files.keys()]);
  const nameOf = (file: string) => posix.join('_model', nameWithin(root, file));
  const combined = {
    files: new Map([...sources.files, ...[...files].map(([file, bytes]) => [nameOf(file), bytes] as const)]),
    packages: { ...sources.packages, ...packages },
    packageRoots: [...sources.packageRoots, dirname(place)],
  };
  if (model !== undefined)
    return { sources: combined, suite: { model: nameOf(place) }, option: `--model ${nameOf(place)}` };
  if (exec === undefined) return undefined;
  // An absolute path would reach the original of a declared file, and not its pinned copy.
  const command = declared.reduce((text, file) => text.replaceAll(file, `./${nameWithin('.', file)}`), exec);
  const program = { command, files: declared.map(nameOf), folder: nameOf(resolve('.')) };
  return { sources: combined, suite: { exec: program }, option: `--exec ${command}` };
}

export function select(choice: Choice): Selection {
  const { subject, set, length, compare } = choice;
  const pinned = subject
    ? pinNow(validate(suiteSchema, { name: 'subject', ...subject }, 'subject'))
    : openManifest(choice.manifest);
  const chosen = chooseSuites(pinned.suites, choice.suite, choice.manifest);
  const added = replacementOf(choice, pinned.sources);

  const changes = [
    ...Object.entries(set)
      .map(([key, value]) => `--set ${key}=${value}`)
      .sort(),
    ...(length === undefined ? [] : [`--length ${length}`]),
    ...(added ? [added.option] : []),
    ...(compare ? [`--compare ${compare.join(',')}`] : []),
  ];
  const narrowed = chosen.length < pinned.suites.length;
  if (changes.length > 0 && pinned.suites.length > 1 && choice.suite.length === 0) {
    const names = pinned.suites.map(({ name }) => name).join(', ');
    throw badInput(`${changes[0].split(' ')[0]} needs --suite, because the manifest has several: ${names}`);
  }

  const change = (suite: Suite): Suite => {
    checkParameters(suite, set);
    return {
      ...suite,
      ...(added && { model: undefined, exec: undefined, edit: undefined, ...added.suite }),
      parameters: { ...suite.parameters, ...set },
      length: length ?? suite.length,
      compare: compare ?? suite.compare,
      // The declared counts are those of the suite as it was pinned.
      expect: undefined,
    };
  };
  return {
    suites: changes.length > 0 ? chosen.map(change) : chosen,
    sources: added?.sources ?? pinned.sources,
    overrides: [...(narrowed ? chosen.map(({ name }) => `--suite ${name}`) : []), ...changes],
  };
}
