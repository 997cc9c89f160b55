import { inspect } from 'node:util';
import { counted } from '../../base/text.ts';
import type { Trace } from '../../engine/results/trace.ts';
import type { Parameters } from '../../engine/manifest/manifest.ts';
import { table } from '../terminal.ts';

export const show = (value: unknown) =>
  inspect(value, { breakLength: Infinity, compact: true, depth: 8, maxArrayLength: null });

export const showParameters = (parameters: Parameters) =>
  Object.entries(parameters)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');

/** A record spells out what JSON cannot hold. */
const isMissing = (value: unknown) => value === 'undefined';

/** Model beside oracle. After the first event, only fields that changed or that differ are listed. */
export function traceView({ suite, parameters, rank, steps }: Trace): string[] {
  const rows = [['', 'field', 'model', 'oracle']];
  const headings = new Map<number, string[]>();
  for (const [index, { event, model = {}, oracle = {}, fields = [], error, excluded }] of steps.entries()) {
    const notes = [
      `event ${index}: ${show(event)}`,
      ...(excluded ? ['  excluded by the assumption'] : []),
      ...(error ? [`  the ${error.in === 'assume' ? 'assumption' : error.in} threw ${error.message}`] : []),
    ];
    headings.set(rows.length, [...(headings.get(rows.length) ?? []), ...notes]);
    for (const field of Object.keys(oracle)) {
      const changed = index === 0 || show(steps[index - 1].oracle?.[field]) !== show(oracle[field]);
      const differs = fields.includes(field);
      if (changed || differs)
        rows.push([
          differs ? '  ≠' : '',
          field,
          isMissing(model[field]) ? 'missing' : show(model[field]),
          show(oracle[field]),
        ]);
    }
  }
  const lines = rows.length > 1 ? table(rows) : [''];
  return [
    [suite, showParameters(parameters), `rank ${rank}`, counted(steps.length, 'event')]
      .filter(Boolean)
      .join(', '),
    ...lines.flatMap((line, row) => [line, ...(headings.get(row + 1) ?? [])]),
    ...(Object.values(steps[0].model ?? {}).some(isMissing)
      ? ['The model lacks some fields. --compare chooses those to compare.']
      : []),
  ];
}
