import { join } from 'node:path';
import * as v from 'valibot';
import { writeNewFiles } from '../../base/files.ts';
import { formatJson, validate } from '../../base/json.ts';
import { PAPER_MANIFEST } from '../../engine/options.ts';
import { sweep } from '../../engine/sweep/sweep.ts';
import { boundaryCases, pairs, scenarios } from './cases.ts';
import { comparisonPaths } from './paths.ts';
import { studyTables, sweepTable, type Table } from './tables.ts';

export interface PaperOptions {
  /** A folder in which to write the studies' cases as frames. */
  readonly out?: string;
}

export interface PaperResult {
  /** Whether every figure is as published. */
  readonly ok: boolean;
  readonly differences: readonly string[];
  readonly tables: readonly Table[];
  readonly notReproduced: readonly string[];
  readonly files: readonly string[];
}

const NOT_REPRODUCED = [
  "§5.2's parser counts, §7.7 and §7.8, which need the paper's collected sentences, ratings and traces",
  "Table 16's two rows on reasons, which need its reason codes",
  "Table 10's source-overwrite check, which it does not define",
];

export const differencesIn = (tables: readonly Table[]) =>
  tables.flatMap(({ number, columns, rows }) =>
    rows.flatMap(({ name, published, recomputed }) =>
      columns.flatMap((column, index) =>
        published[index] === recomputed[index]
          ? []
          : [`Table ${number}, ${name}, ${column}: ${recomputed[index]}, not ${published[index]}`],
      ),
    ),
  );

const optionsSchema = v.strictObject({ out: v.optional(v.string()) });

/** Recomputes the paper's Tables 12 to 18. */
export async function paper(options: PaperOptions = {}): Promise<PaperResult> {
  const { out } = validate(optionsSchema, options, 'paper');
  const studies = Object.entries({ scenarios, boundaries: boundaryCases, pairs });
  const files = new Map(
    out === undefined ? [] : studies.map(([name, cases]) => [join(out, `${name}.json`), formatJson(cases())]),
  );
  writeNewFiles(files);
  const tables = [
    ...studyTables(await comparisonPaths()),
    sweepTable(await sweep({ manifest: PAPER_MANIFEST, maxRecords: 0 })),
  ];
  const differences = differencesIn(tables);
  return {
    ok: differences.length === 0,
    differences,
    tables,
    notReproduced: NOT_REPRODUCED,
    files: [...files.keys()],
  };
}
