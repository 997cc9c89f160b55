import * as v from 'valibot';
import { badInput } from '../base/errors.ts';
import { MEBIBYTE, readText } from '../base/files.ts';
import { parseJson, validate, wholeNumber } from '../base/json.ts';

export const MANIFEST_FORMAT = 1;
export const MAX_LENGTH = 1000;

const name = v.pipe(v.string(), v.nonEmpty('must not be empty'));
const hexDigits = (count: number) =>
  v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${count}}$`), `must be ${count} hexadecimal digits`));

export const pinSchema = v.strictObject({ xxh64: hexDigits(16), sha256: hexDigits(64) });

export const parametersSchema = v.record(
  v.string(),
  v.union([v.pipe(v.number(), v.finite()), v.string(), v.boolean()], 'must be a number, string or boolean'),
);

export const suiteSchema = v.strictObject({
  name,
  description: v.optional(v.string()),
  enumerator: name,
  model: name,
  /** A replacement made in the model's text before it runs, such as a planted fault. */
  edit: v.optional(v.strictObject({ find: name, replace: v.string() })),
  oracle: name,
  parameters: v.optional(parametersSchema, {}),
  length: wholeNumber(1, MAX_LENGTH),
  compare: v.optional(v.pipe(v.array(name), v.nonEmpty('must name a field: comparing none proves nothing'))),
  must: v.optional(v.picklist(['conform', 'diverge']), 'conform'),
  /** How far `fuzz` goes: a length, and a least and a greatest value for some parameters. */
  fuzz: v.optional(
    v.strictObject({
      length: v.optional(wholeNumber(1, MAX_LENGTH)),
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
      tally: v.optional(v.record(v.string(), wholeNumber(0))),
    }),
  ),
});

const manifestSchema = v.strictObject({
  format: v.literal(MANIFEST_FORMAT, `this release reads manifests of format ${MANIFEST_FORMAT}`),
  description: v.optional(v.string()),
  /** The page that states the rules in prose, pinned with the code. */
  rules: v.optional(name),
  suites: v.pipe(v.array(suiteSchema), v.nonEmpty('must hold at least one suite')),
  /** The version of each package that a subject imports. */
  packages: v.optional(v.record(v.string(), v.string()), {}),
  pins: v.optional(v.record(name, pinSchema), {}),
});

export type Pin = v.InferOutput<typeof pinSchema>;
export type Parameters = Readonly<v.InferOutput<typeof parametersSchema>>;
export type Suite = v.InferOutput<typeof suiteSchema>;
export type Manifest = v.InferOutput<typeof manifestSchema>;

/** The manifest with its defaults filled in, and the document as it was written. */
export function readManifest(path: string): { manifest: Manifest; document: object } {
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

/** The files that a suite runs. What they import is found by reading them. */
export function entriesOf(suite: Suite): string[] {
  return [suite.enumerator, suite.model, suite.oracle];
}

export function withPaths(suite: Suite, rename: (path: string) => string): Suite {
  return {
    ...suite,
    enumerator: rename(suite.enumerator),
    model: rename(suite.model),
    oracle: rename(suite.oracle),
  };
}
