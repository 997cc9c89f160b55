import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { MEBIBYTE, readText } from '../../base/files.ts';
import { parseJson, validate, wholeNumber } from '../../base/json.ts';
import { moduleFactsSchema } from '../loader/sources.ts';

const MANIFEST_FORMAT = 1;
export const MAX_LENGTH = 1000;
export const lengthSchema = wholeNumber(1, MAX_LENGTH);

const name = v.pipe(v.string(), v.nonEmpty('must not be empty'));
const hexDigits = (count: number) =>
  v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${count}}$`), `must be ${count} hexadecimal digits`));

export const pinSchema = v.strictObject({ xxh64: hexDigits(16), sha256: hexDigits(64) });

export const parametersSchema = v.record(
  v.string(),
  v.union([v.pipe(v.number(), v.finite()), v.string(), v.boolean()], 'must be a number, string or boolean'),
);

export const suiteEntries = {
  name,
  description: v.optional(v.string()),
  /** A file whose default export is a whole subject, in place of an enumerator, a model and an oracle. */
  subject: v.optional(name),
  enumerator: v.optional(name),
  model: v.optional(name),
  /** A program to run in place of a model. It starts in `folder`, among copies of its `files`. */
  exec: v.optional(
    v.strictObject({
      command: name,
      files: v.optional(v.array(name), []),
      folder: v.optional(v.string(), '.'),
    }),
  ),
  /** The adapter that lets an UPPAAL observer be the model. */
  uppaal: v.optional(name),
  /** A replacement made before the model runs, such as a planted fault. It may be in a file that the model imports. */
  edit: v.optional(v.strictObject({ find: name, replace: v.string(), file: v.optional(name) })),
  oracle: v.optional(name),
  /** A module whose assume(history) says which sequences to compare. */
  assume: v.optional(name),
  parameters: v.optional(parametersSchema, {}),
  length: v.optional(lengthSchema),
  compare: v.optional(v.pipe(v.array(name), v.nonEmpty('must name a field: comparing none proves nothing'))),
  must: v.optional(v.picklist(['conform', 'diverge']), 'conform'),
  /** Show the shortest mismatch even when it is as declared. */
  show: v.optional(v.boolean()),
  /** How far `fuzz` goes: a length, and a least and a greatest value for some parameters. */
  fuzz: v.optional(
    v.strictObject({
      length: v.optional(lengthSchema),
      parameters: v.optional(
        v.record(
          v.string(),
          v.pipe(
            v.strictTuple([wholeNumber(0), wholeNumber(0)]),
            v.check(([least, most]) => least <= most, 'must be [least, greatest]'),
          ),
        ),
      ),
    }),
  ),
  expect: v.optional(
    v.strictObject({
      sequences: v.optional(wholeNumber(0)),
      mismatches: v.optional(wholeNumber(0)),
      excluded: v.optional(wholeNumber(0)),
      tally: v.optional(v.record(v.string(), wholeNumber(0))),
    }),
  ),
};

export const suiteSchema = v.pipe(
  v.strictObject(suiteEntries),
  v.rawCheck(({ dataset, addIssue }) => {
    const suite = dataset.value as Readonly<Record<string, unknown>>;
    const key = ['enumerator', 'oracle', 'length'].find(
      (needed) => !suite.subject && suite[needed] === undefined,
    );
    if (key)
      addIssue({
        message: 'missing',
        path: [{ type: 'object', origin: 'key', input: suite, key, value: undefined }],
      });
  }),
  v.check(
    ({ subject, enumerator, oracle }) => !subject || !(enumerator ?? oracle),
    'a subject has its own events and oracle',
  ),
  v.check(
    ({ subject, model, exec }) => (model && exec ? false : Boolean(model ?? exec ?? subject)),
    'needs either a model or exec',
  ),
  v.check(({ exec, edit }) => !edit || !exec, 'an edit needs a model'),
);

const manifestSchema = v.strictObject({
  format: v.literal(MANIFEST_FORMAT, `this release reads manifests of format ${MANIFEST_FORMAT}`),
  description: v.optional(v.string()),
  /** The page that states the rules in prose, pinned with the code. */
  rules: v.optional(name),
  suites: v.pipe(v.array(suiteSchema), v.nonEmpty('must hold at least one suite')),
  /** The version of each package that a subject imports. */
  packages: v.optional(v.record(v.string(), v.string()), {}),
  pins: v.optional(v.record(name, pinSchema), {}),
  modules: v.optional(v.record(name, moduleFactsSchema)),
});

export type Pin = v.InferOutput<typeof pinSchema>;
/** A suite as it is written. One that names a subject file may leave its length to that. */
export type DeclaredSuite = v.InferOutput<typeof suiteSchema>;
export type Suite = DeclaredSuite & { readonly length: number };
/** A suite as a caller of the library gives it. */
export type SuiteOptions = Omit<v.InferInput<typeof suiteSchema>, 'name'> & { readonly name?: string };
export type Manifest = v.InferOutput<typeof manifestSchema>;

/** The manifest with its defaults filled in, and the document as it was written. */
export function readManifest(path: string): { manifest: Manifest; document: object } {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw badInput(`${path} is a folder; name the manifest, such as ${join(path, 'manifest.json')}`);
  const document = parseJson(readText(path, 4 * MEBIBYTE), path);
  const manifest = validate(manifestSchema, document, path);
  const names = new Set<string>();
  for (const [index, suite] of manifest.suites.entries()) {
    if (names.has(suite.name))
      throw badInput(`${path}: suites[${index}].name: "${suite.name}" is used twice`);
    names.add(suite.name);
  }
  return { manifest, document: document as object };
}

export const isSubjectFile = (path: string) => /\.[cm]?[jt]sx?$/i.test(path);

/** What stands in the model's place, for messages. */
export const implementationOf = ({ model, exec, subject, name }: DeclaredSuite) =>
  exec ? `the program "${exec.command}"` : (model ?? subject ?? name);

/** The modules that a suite names. What they import is found by reading them. */
export function modulesOf({ subject, enumerator, model, oracle, assume, uppaal }: DeclaredSuite): string[] {
  return [subject, enumerator, model, oracle, assume, uppaal].filter((file) => file !== undefined);
}

export function withPaths(suite: DeclaredSuite, rename: (path: string) => string): DeclaredSuite {
  const { exec, edit } = suite;
  const renamed = { ...suite };
  for (const key of ['subject', 'enumerator', 'model', 'oracle', 'assume', 'uppaal'] as const) {
    if (suite[key] !== undefined) renamed[key] = rename(suite[key]);
  }
  if (edit?.file) renamed.edit = { ...edit, file: rename(edit.file) };
  if (exec) renamed.exec = { ...exec, files: exec.files.map(rename), folder: rename(exec.folder) };
  return renamed;
}
