// Decisions as a CSV file, in the layout that `stepsweep agreement` reads.
import Papa from 'papaparse';
import type { Decision } from './decisions.ts';

const COLUMNS = ['item', 'rater', 'label', 'note'];
const SEPARATORS = [',', ';', '\t'];
/** A cell that begins with an apostrophe is escaped too, so that loading takes off just what saving put on. */
const NEEDS_ESCAPE = /^\s*[-+=@\uff0b\uff0d\uff1d\uff20]|^['\t\r]/;

export function formatDecisions(
  reviewer: string,
  decisions: readonly (readonly [string, Decision])[],
): string {
  const rows = decisions.map(([flag, { label, note }]) => [flag, reviewer, label, note]);
  return `\ufeff${Papa.unparse([COLUMNS, ...rows], { escapeFormulae: NEEDS_ESCAPE })}\r\n`;
}

const unescaped = (cell = '') =>
  cell.startsWith("'") && NEEDS_ESCAPE.test(cell.slice(1)) ? cell.slice(1) : cell;
const plain = (cell: string) => cell.trim().toLowerCase();

/** Throws an error that names the row and the cause. */
export function parseDecisions(text: string): { reviewer: string; decisions: Map<string, Decision> } {
  const isHeader = (cells: string[]) => ['item', 'label'].every((name) => cells.map(plain).includes(name));
  const parsed = SEPARATORS.map((delimiter) => Papa.parse<string[]>(text, { delimiter })).find(({ data }) =>
    data.some(isHeader),
  );
  if (!parsed) throw new Error('it has no header with the columns item and label');
  const fault = parsed.errors.at(0);
  if (fault) throw new Error(`row ${(fault.row ?? 0) + 1}: ${fault.message}`);
  const first = parsed.data.findIndex(isHeader);
  const columns = COLUMNS.map((name) => parsed.data[first].map(plain).indexOf(name));
  const [reviewers, decisions] = [new Set<string>(), new Map<string, Decision>()];
  for (const [row, cells] of parsed.data.entries()) {
    const [item, rater, written, note] = columns.map((column) => unescaped(cells[column]));
    const label = plain(written);
    if (row <= first || isHeader(cells) || item.trim() + label === '') continue;
    if (label !== 'right' && label !== 'wrong' && label !== '')
      throw new Error(`row ${row + 1}: "${written}" is neither right nor wrong`);
    if (reviewers.add(rater.trim()).size > 1)
      throw new Error(`row ${row + 1}: it holds more than one reviewer's decisions`);
    if (decisions.has(item.trim())) throw new Error(`row ${row + 1}: its flag is decided twice`);
    decisions.set(item.trim(), { label, note });
  }
  return { reviewer: [...reviewers].join(''), decisions };
}
