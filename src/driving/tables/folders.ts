import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { causeOf } from '../../base/files.ts';
import type { Row } from './entry.ts';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file gives the cause.
    return false;
  }
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** The files in a folder at any depth, but for hidden ones, with part-2 before part-10. */
export function filesIn(top: string): string[] {
  const files: string[] = [];
  const linked = new Set([realpathSync(top)]);
  function walk(folder: string): void {
    let entries;
    try {
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      throw badInput(`${folder}: ${causeOf(error)}`);
    }
    for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
      if (entry.name.startsWith('.')) continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory()) walk(path);
      else if (!entry.isSymbolicLink() || !isFolder(path)) files.push(path);
      // A link may lead back to a folder above it.
      else if (linked.size < linked.add(realpathSync(path)).size) walk(path);
    }
  }
  walk(top);
  return files;
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The columns that a partitioned table keeps in the names of its folders, as in `clip_id=a/part-0.parquet`. */
export function partitionOf(file: string, top: string): Row | undefined {
  if (!file.includes('=')) return undefined;
  const pairs = relative(top, dirname(file))
    .split(sep)
    .map((name) => /^([^=]+)=(.*)$/.exec(name))
    .filter((match) => match !== null)
    .map(
      ([, key, value]) => [key, value === '__HIVE_DEFAULT_PARTITION__' ? null : unescaped(value)] as const,
    );
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}
