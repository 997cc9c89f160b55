// Reads lane centre lines, from AlpaSim's geometry file or from GeoJSON.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { MEBIBYTE, readText } from '../../base/files.ts';
import { parseJson } from '../../base/json.ts';
import { GEOMETRY_FILE } from '../labels/files.ts';
import { isRow, type Row } from '../tables/entry.ts';
import { isFolder } from '../tables/folders.ts';
import type { Line } from './centre-line.ts';
import { LaneMap } from './lanes.ts';
import type { Point } from './path.ts';

const MAX_BYTES = 256 * MEBIBYTE;
const MAX_DEPTH = 8;

/** A map also has lines that bound lanes, or cross them. */
const OTHER_LINE = /boundar|edge|curb|kerb|divider|marking|stop|cross|sidewalk|wait|lane.?(left|right)/i;

const isPoint = (value: unknown): value is Point =>
  Array.isArray(value) && Number.isFinite(value[0]) && Number.isFinite(value[1]);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function linesInGeoJson(node: unknown, depth = 0): unknown[] {
  if (!isRow(node) || depth > MAX_DEPTH) return [];
  if (node.type === 'LineString') return [node.coordinates];
  if (node.type === 'MultiLineString') return listOf(node.coordinates);
  const { type, kind }: Row = isRow(node.properties) ? node.properties : {};
  if ([type, kind].some((name) => typeof name === 'string' && OTHER_LINE.test(name))) return [];
  return [node.geometry, ...listOf(node.features), ...listOf(node.geometries)].flatMap((part) =>
    linesInGeoJson(part, depth + 1),
  );
}

/** A whole map that spans less than a metre is in degrees. */
function isInDegrees(lines: readonly Line[]): boolean {
  const [[[firstX, firstY]]] = lines;
  return lines.every((line) => line.every(([x, y]) => Math.abs(x - firstX) < 1 && Math.abs(y - firstY) < 1));
}

export function readLanes(path: string): LaneMap {
  const document = parseJson(readText(path, MAX_BYTES), path);
  if (!isRow(document) || !('map_linestrings' in document || 'type' in document))
    throw badInput(`${path}: must be GeoJSON, or hold map_linestrings`);
  const written =
    'map_linestrings' in document
      ? listOf(document.map_linestrings).flatMap((line) =>
          isRow(line) && line.type === 'road_lane_center' ? [line.coords] : [],
        )
      : linesInGeoJson(document);
  const bad = written.findIndex((line) => !Array.isArray(line) || !line.every(isPoint));
  if (bad >= 0) throw badInput(`${path}: centre line ${bad + 1}: must be a list of [x, y]`);
  const lines = (written as Line[]).filter(({ length }) => length > 1);
  if (lines.length > 1 && isInDegrees(lines))
    throw badInput(
      `${path}: its coordinates look like degrees; give them in metres, in the frame of the poses`,
    );
  return new LaneMap(lines);
}

/** `path` is one map for every clip, or a folder of maps that are named after their clips. */
export function openLanes(path: string): (clip: string) => LaneMap | undefined {
  if (!isFolder(path)) {
    const lanes = readLanes(path);
    return () => lanes;
  }
  const lanesOf = (clip: string) => {
    const names = /[/\\]|^\.\.$/.test(clip)
      ? []
      : [`${clip}.geojson`, `${clip}.json`, join(clip, GEOMETRY_FILE)];
    const file = names.map((name) => join(path, name)).find((name) => existsSync(name));
    return file === undefined ? undefined : readLanes(file);
  };
  // The rollouts of a clip mostly come together.
  let last: { clip: string; lanes: LaneMap | undefined } | undefined;
  return (clip) => (last = last?.clip === clip ? last : { clip, lanes: lanesOf(clip) }).lanes;
}
