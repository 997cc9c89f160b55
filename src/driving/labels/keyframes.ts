// The YAML files of NVIDIA's autolabeler, CLIP/cot_TIME.yaml, as flat records.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { badInput, messageOf } from '../../base/errors.ts';
import { causeOf, MEBIBYTE, readText } from '../../base/files.ts';
import { isRow, type Entry, type Row } from '../tables/entry.ts';

export const isYaml = (path: string) => /\.ya?ml$/i.test(path);

export function yamlFilesIn(folder: string): string[] {
  let names;
  try {
    names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  } catch (error) {
    throw badInput(`${folder}: ${causeOf(error)}`);
  }
  const files = names.filter((name) => isYaml(name) && !/(^|[/\\])\./.test(name)).sort();
  if (files.length === 0) throw badInput(`${folder} holds no YAML file; for any other format, name the file`);
  return files.map((name) => join(folder, name));
}

const clipOf = (path: string) => basename(dirname(resolve(path)));
const part = (value: unknown, key: string): Row => (isRow(value) && isRow(value[key]) ? value[key] : {});

function flatten(document: unknown, path: string): Row {
  const wrapper = isRow(document) ? document : {};
  const results = wrapper.results ?? document;
  const events = [results].flat().map((result) => ({
    event_start_timestamp: wrapper.event_start_timestamp ?? /(\d+)\.ya?ml$/i.exec(path)?.[1],
    effect_on_ego_behavior: null,
    ...(isRow(result) ? result : {}),
    ...part(part(result, 'final_content'), 'ego_behavior_schema'),
  }));
  return { clip_id: clipOf(path), events };
}

export async function keyframeEntries(paths: readonly string[]): Promise<Entry[]> {
  const { loadAll } = await import('js-yaml');
  function read(path: string): Row {
    const text = readText(path, 16 * MEBIBYTE);
    try {
      const documents = loadAll(text);
      return flatten(documents.length === 1 ? documents[0] : documents, path);
    } catch (error) {
      throw badInput(`${path}: not valid YAML: ${messageOf(error).split('\n')[0]}`);
    }
  }
  return paths.map((path) => ({
    place: path,
    read: () => read(path),
    salvage: () => ({ clip_id: clipOf(path) }),
  }));
}
