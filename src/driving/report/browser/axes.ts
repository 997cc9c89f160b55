// What the charts share: their margins, their axes, and labels that keep clear of each other.
import { axisBottom, axisLeft } from 'd3-axis';
import type { ScaleLinear } from 'd3-scale';
import { select } from 'd3-selection';
import type { PagePoint } from '../page-data.ts';
import { html, svg, type Children } from './dom.ts';

export type Scale = ScaleLinear<number, number>;

export const MARGIN = { left: 48, right: 14, bottom: 36 };
export const LABEL_HEIGHT = 14;
const CHARACTER_WIDTH = 7.5;

export const chart = (width: number, height: number, description: string, ...children: Children) =>
  svg('svg', '', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': description }, ...children);

const lengthOf = (scale: Scale) => Math.abs(scale.range()[1] - scale.range()[0]);
const middleOf = (scale: Scale) => (scale.range()[0] + scale.range()[1]) / 2;

export function bottomAxis(scale: Scale, y: number, title: string, hasTicks = true): Element {
  const group = svg('g', 'axis x', { transform: `translate(0 ${y})` }) as SVGGElement;
  const axis = axisBottom(scale).ticks(hasTicks ? lengthOf(scale) / 70 : 0);
  select(group).call(axis.tickSizeOuter(0));
  group.append(svg('text', 'title', { x: middleOf(scale), y: MARGIN.bottom - 4 }, title));
  return group;
}

export function leftAxis(scale: Scale, title: string): Element {
  const group = svg('g', 'axis y', { transform: `translate(${MARGIN.left} 0)` }) as SVGGElement;
  select(group).call(
    axisLeft(scale)
      .ticks(Math.max(2, lengthOf(scale) / 35))
      .tickSizeOuter(0),
  );
  group.append(
    svg('text', 'title', { transform: 'rotate(-90)', x: -middleOf(scale), y: 11 - MARGIN.left }, title),
  );
  return group;
}

/** Draws in the chart's own coordinates, but only between the axes. */
export function clipped(x: Scale, y: Scale, ...children: Children): Element {
  const [left, top] = [x.range()[0], y.range()[1] - 6];
  const [width, height] = [lengthOf(x), lengthOf(y) + 12];
  return svg(
    'svg',
    'clipped',
    { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` },
    ...children,
  );
}

export const polyline = (className: string, line: readonly PagePoint[], x: Scale, y: Scale) =>
  svg('polyline', className, {
    // A lone sample is a line of no length, which its round cap makes a dot.
    points: [line[0], ...line].map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(' '),
  });

export interface Label {
  readonly text: string;
  readonly className: string;
  readonly x: number;
  /** The baselines at which it may stand, the best first. */
  readonly ys: readonly number[];
}

/** Labels in order of importance. One with no free place is left out. */
export function placeLabels(labels: readonly Label[], chartWidth: number): Element[] {
  const taken: { x: number; y: number; half: number }[] = [];
  return labels.flatMap(({ text, className, x: wanted, ys }) => {
    const shown = text.length > 12 ? `${text.slice(0, 11)}…` : text;
    const half = (shown.length * CHARACTER_WIDTH) / 2 + 2;
    const x = Math.min(Math.max(wanted, half), chartWidth - half);
    const y = ys.find((y) =>
      taken.every(
        (other) => Math.abs(other.y - y) >= LABEL_HEIGHT || Math.abs(other.x - x) >= other.half + half,
      ),
    );
    if (y === undefined) return [];
    taken.push({ x, y, half });
    return svg('text', `label ${className}`, { x, y }, shown);
  });
}

/** Each entry is a mark's class and its meaning. */
export const legend = (entries: readonly (readonly [string, string] | false)[]) =>
  html(
    'figcaption',
    'legend',
    entries.map((entry) => entry && html('span', '', html('i', `key ${entry[0]}`), entry[1])),
  );

export function extentOf(values: readonly number[]): [number, number] {
  return values.reduce<[number, number]>(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );
}
