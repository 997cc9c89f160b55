// From a manifest or a subject, and a user's overrides, to the suites that will run.
import { parse, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { badInput } from '../../base/errors.ts';
import { validate } from '../../base/json.ts';
import type { Settings } from '../../base/options.ts';
import { collectSources, realPathOf } from '../loader/resolve.ts';
import { commonFolder, joined, nameWithin, renamed, type Sources } from '../loader/sources.ts';
import { PAPER_MANIFEST, type subjectOptions } from '../options.ts';
import { declarationOf, lengthWithin, type Declaration } from '../subject/declaration.ts';
import type { DefinedSubject, Parameters } from '../subject/define.ts';
import { isSubjectFile, suiteSchema, type DeclaredSuite, type Suite } from './manifest.ts';
import { openManifest, pinNow, type PinnedManifest } from './pins.ts';

type Choice = Settings<typeof subjectOptions>;

export interface Selection {
  readonly suites: readonly Suite[];
  readonly sources: Sources;
  /** Each way in which this is not the subject as it was declared. */
  readonly overrides: readonly string[];
  /** The suites for which no length was declared or given, so that one was chosen. */
  readonly unbounded: readonly string[];
  /** Whether a subject was named directly, and not through a manifest or a suite. */
  readonly isStandalone: boolean;
  /** The subject, if it was given as an object. */
  readonly inline?: DefinedSubject;
}

/** The path of the manifest or the subject file that some options name, if they name one. */
export function pathOf({
  manifest,
  subject,
}: Partial<Pick<Choice, 'manifest' | 'subject'>>): string | undefined {
  if (subject instanceof URL || (typeof subject === 'string' && subject.startsWith('file:')))
    return fileURLToPath(subject);
  return typeof subject === 'string' ? subject : subject ? undefined : manifest;
}

const NO_SOURCES: Sources = { files: new Map(), modules: new Map(), packages: {}, paths: new Map() };

function open(choice: Choice): PinnedManifest & Pick<Selection, 'isStandalone' | 'inline'> {
  const { subject } = choice;
  const path = pathOf(choice);
  const standalone = (name: string) => ({ name, parameters: {}, must: 'conform' }) as const;
  if (path !== undefined && isSubjectFile(path))
    return { ...pinNow({ ...standalone(parse(path).name), subject: path }), isStandalone: true };
  if (path === undefined && typeof subject === 'object') {
    const isSuite =
      ['enumerator', 'subject'].some((key) => key in subject) ||
      typeof (subject as DefinedSubject).model === 'string';
    if (isSuite)
      return {
        ...pinNow(validate(suiteSchema, Object.assign({ name: 'subject' }, subject), 'subject')),
        isStandalone: false,
      };
    return {
      suites: [standalone('subject')],
      sources: NO_SOURCES,
      isStandalone: true,
      inline: subject as DefinedSubject,
    };
  }
  if (path === undefined && choice.suite.length === 0)
    throw badInput(
      "there is no subject: give `subject` or `manifest`. For the paper's suites, the manifest is PAPER_MANIFEST",
    );
  return { ...openManifest(path ?? PAPER_MANIFEST), isStandalone: false };
}

export function chooseSuites<S extends DeclaredSuite>(
  all: readonly S[],
  names: readonly string[],
  manifest: string,
): readonly S[] {
  const unknown = names.find((name) => !all.some((suite) => suite.name === name));
  if (unknown !== undefined) {
    throw badInput(
      `${manifest} has no suite "${unknown}"; its suites are ${all.map(({ name }) => name).join(', ')}`,
    );
  }
  return all.filter(({ name }) => names.length === 0 || names.includes(name));
}

function checkParameters({ name, parameters }: DeclaredSuite, set: Parameters): void {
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
  if (model === undefined && exec === undefined) return undefined;
  const place = model === undefined ? resolve('inside') : realPathOf(model);
  const declared = execFiles.map((file) => resolve(file));
  const added = collectSources(model === undefined ? [] : [place], declared);
  const root = commonFolder([place, ...added.files.keys()]);
  const nameOf = (file: string) => posix.join('_model', nameWithin(root, realPathOf(file)));
  const combined = joined(sources, renamed(added, nameOf));
  if (model !== undefined)
    return { sources: combined, suite: { model: nameOf(place) }, option: `--model ${nameOf(place)}` };
  // An absolute path would reach the original of a declared file, and not its pinned copy.
  const command = declared.reduce(
    (text, file) => text.replaceAll(file, `./${nameWithin('.', file)}`),
    exec ?? '',
  );
  const program = { command, files: declared.map(nameOf), folder: nameOf(resolve('.')) };
  return { sources: combined, suite: { exec: program }, option: `--exec ${command}` };
}

/** A suite with whatever it leaves to its subject's own declaration. */
function completed(
  suite: DeclaredSuite,
  { name, parameters, length }: Declaration,
  isStandalone: boolean,
): DeclaredSuite {
  return {
    ...suite,
    name: isStandalone ? (name ?? suite.name) : suite.name,
    parameters: { ...parameters, ...suite.parameters },
    length: suite.length ?? length,
  };
}

/** `sequences` is about how many a suite should have if it has no length. */
export async function select(choice: Choice, sequences = 1): Promise<Selection> {
  const { set, length, compare } = choice;
  const { isStandalone, inline, ...pinned } = open(choice);
  const named = isStandalone
    ? pinned.suites
    : chooseSuites(pinned.suites, choice.suite, pathOf(choice) ?? PAPER_MANIFEST);
  const declarations = await Promise.all(named.map((suite) => declarationOf(suite, pinned.sources, inline)));
  const declared = named.map((suite, index) =>
    declarations[index] ? completed(suite, declarations[index], isStandalone) : suite,
  );
  const chosen = chooseSuites(declared, choice.suite, pathOf(choice) ?? 'the subject');
  const added = replacementOf(choice, pinned.sources);
  if (added && inline) throw badInput('a subject that is given as an object cannot have its model replaced');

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

  const change = (suite: DeclaredSuite): DeclaredSuite => {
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
  const changed = changes.length > 0 ? chosen.map(change) : chosen;
  const suites: Suite[] = [];
  for (const [index, suite] of changed.entries())
    suites.push({
      ...suite,
      length: suite.length ?? (await lengthWithin(sequences, declarations[index] as Declaration, suite)),
    });
  return {
    suites,
    sources: added?.sources ?? pinned.sources,
    overrides: [...(narrowed ? chosen.map(({ name }) => `--suite ${name}`) : []), ...changes],
    unbounded: changed.filter((suite) => suite.length === undefined).map(({ name }) => name),
    isStandalone,
    inline,
  };
}
