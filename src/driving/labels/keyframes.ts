// The YAML files of NVIDIA's autolabeler, CLIP/cot_TIME.yaml, as flat records.
import { basename, dirname, resolve } from 'node:path';
import { badInput, messageOf } from '../../base/errors.ts';
import { MEBIBYTE, readText } from '../../base/files.ts';
import { isRow, type Entry, type Row } from '../tables/entry.ts';

export const isYaml = (path: string) => /\.ya?ml$/i.test(path);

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

export async function keyframeEntry(file: string): Promise<Entry> {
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
  return { file, place: file, read: () => read(file), salvage: () => ({ clip_id: clipOf(file) }) };
}
