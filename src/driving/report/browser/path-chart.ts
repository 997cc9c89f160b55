// The path from above, turned so that the car begins at zero and faces right.
import { scaleLinear } from 'd3-scale';
import type { PageEvent, PagePlot, PagePoint } from '../page-data.ts';
import {
  bottomAxis,
  chart,
  clipped,
  extentOf,
  leftAxis,
  legend,
  MARGIN,
  placeLabels,
  polyline,
} from './axes.ts';
import { html, svg } from './dom.ts';

const [TOP, HEIGHT] = [8, 200];
/** The metres shown around the path, which is room for a lane on each side. */
const ROOM = 5;
/** At true scale a lane change at speed is too slight to see. */
const MOST_STRETCH = 4;

function carFrameOf(path: readonly PagePoint[]): (point: PagePoint) => PagePoint {
  const [[startX, startY]] = path;
  const [aheadX, aheadY] = path.find(([x, y]) => Math.hypot(x - startX, y - startY) > 1) ?? [
    startX + 1,
    startY,
  ];
  const angle = Math.atan2(aheadY - startY, aheadX - startX);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([x, y]) => [(x - startX) * cos + (y - startY) * sin, (y - startY) * cos - (x - startX) * sin];
}

export function pathChart(plot: PagePlot, events: readonly PageEvent[], width: number): Node {
  const turned = carFrameOf(plot.paths[0]);
  const [paths, lanes] = [plot.paths, plot.lanes].map((lines) => lines.map((line) => line.map(turned)));
  const [along, across] = [0, 1].map((axis) => extentOf(paths.flat().map((point) => point[axis])));
  const fit = ([least, most]: PagePoint, pixels: number) => pixels / (most - least + 2 * ROOM);
  const inner = width - MARGIN.left - MARGIN.right;
  const pixelsAlong = Math.min(fit(along, inner), fit(across, HEIGHT));
  // A turn keeps its true angles.
  const isStraightish = across[1] - across[0] < (along[1] - along[0]) / 8;
  const stretch = isStraightish ? Math.min(Math.floor(fit(across, HEIGHT) / pixelsAlong), MOST_STRETCH) : 1;
  const around = ([least, most]: PagePoint, metres: number) => [
    (least + most - metres) / 2,
    (least + most + metres) / 2,
  ];
  const x = scaleLinear(around(along, inner / pixelsAlong), [MARGIN.left, MARGIN.left + inner]);
  const y = scaleLinear(around(across, HEIGHT / pixelsAlong / stretch), [TOP + HEIGHT, TOP]);
  const places = events.flatMap(({ id, tone }, index) => {
    const place = plot.places.at(index);
    if (!place) return [];
    const [ahead, left] = turned(place);
    return {
      text: id,
      className: tone === 'mismatch' ? tone : '',
      x: x(ahead),
      y: y(left),
      ys: [y(left) - 8, y(left) + 18],
    };
  });
  return html(
    'figure',
    'from-above',
    chart(
      width,
      TOP + HEIGHT + MARGIN.bottom,
      'The path from above',
      clipped(
        x,
        y,
        lanes.map((line) => polyline('centre-line', line, x, y)),
        paths.map((line) => polyline('path', line, x, y)),
      ),
      places.map(({ className, x: cx, y: cy }) => svg('circle', `place ${className}`, { cx, cy, r: 4 })),
      placeLabels(places, width),
      leftAxis(y, 'to the left (m)'),
      bottomAxis(x, TOP + HEIGHT, `ahead (m)${stretch > 1 ? `; sideways is enlarged ${stretch} times` : ''}`),
    ),
    legend([
      ['path', 'path from above'],
      ['place', 'where a sentence was said'],
      lanes.length > 0 && ['centre-line', 'lane centre line'],
    ]),
  );
}
