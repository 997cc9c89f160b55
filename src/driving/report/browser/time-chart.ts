// A scene along its time axis: the sentences, the speed if there is one, and the life of each obligation.
import { scaleLinear } from 'd3-scale';
import type { PageEvent, PageObligation, PagePlot, PagePoint, PageScene } from '../page-data.ts';
import {
  bottomAxis,
  chart,
  clipped,
  extentOf,
  LABEL_HEIGHT,
  leftAxis,
  legend,
  MARGIN,
  placeLabels,
  polyline,
  type Scale,
} from './axes.ts';
import { html, inBatches, svg } from './dom.ts';

const SYMBOLS: Readonly<Record<string, readonly [symbol: string, meaning: string]>> = {
  created: ['●', 'began to wait'],
  repeated: ['○', 'said again'],
  unmet: ['■', 'still unmet'],
  released: ['✓', 'released'],
  ended: ['⊣', 'ended with its scene'],
  unlinked: ['⋯', 'may not carry into this scene'],
  insufficient: ['?', 'went with no word of release'],
  contradiction: ['✕', 'went while still unmet'],
};
const TOP = 2 * LABEL_HEIGHT + 6;
const SPEED_HEIGHT = 120;
/** The seconds shown around the sentences of a trace that is far longer than they are. */
const AROUND = 10;

type Speeds = PagePlot['speeds'];

function speedAt(speeds: Speeds, seconds: number): number | undefined {
  const line = speeds.find((line) => line[0][0] <= seconds && seconds <= line[line.length - 1][0]);
  if (!line) return undefined;
  const after = line.findIndex(([time]) => time >= seconds);
  const [[from, first], [to, last]] = [line[Math.max(after - 1, 0)], line[after]];
  return first + ((last - first) * (seconds - from)) / (to - from || 1);
}

const gapsIn = (speeds: Speeds): PagePoint[] =>
  speeds
    .slice(1)
    .map((line, index) => [speeds[index][speeds[index].length - 1][0], line[0][0]] as const)
    .filter(([from, to]) => from < to);

function speedLayer(
  speeds: Speeds,
  events: readonly PageEvent[],
  x: Scale,
  top: number,
  bottom: number,
): Element[] {
  const y = scaleLinear(
    [0, Math.max(1, extentOf(speeds.flat().map(([, speed]) => speed))[1])],
    [bottom, top],
  ).nice(4);
  const reactions = events.flatMap(({ id, reaction }) => {
    if (!reaction) return [];
    const { from, deadline, onset } = reaction;
    const speed = onset === undefined ? undefined : speedAt(speeds, onset);
    return [
      svg(
        'path',
        'deadline',
        { d: `M${x(from)} ${top}H${x(deadline)}v10` },
        svg('title', '', {}, `deadline of ${id}: ${deadline} s`),
      ),
      onset !== undefined &&
        speed !== undefined &&
        svg(
          'circle',
          'onset',
          { cx: x(onset), cy: y(speed), r: 4 },
          svg('title', '', {}, `reaction to ${id}: ${onset} s`),
        ),
    ];
  });
  const gaps = gapsIn(speeds).map(([from, to]) =>
    svg('rect', 'gap', { x: x(from), width: x(to) - x(from), y: top, height: bottom - top }),
  );
  return [
    clipped(
      x,
      y,
      gaps,
      speeds.map((line) => polyline('speed', line, x, y)),
      reactions,
    ),
    leftAxis(y, 'speed (m/s)'),
  ];
}

function eventLayer(
  events: readonly PageEvent[],
  xs: readonly number[],
  bottom: number,
  width: number,
): Element[] {
  const placed = events.map(({ id, tone }, index) => ({
    text: id,
    className: tone === 'mismatch' ? tone : '',
    x: xs[index],
    ys: [2 * LABEL_HEIGHT, LABEL_HEIGHT - 1],
  }));
  return [
    ...placed.map(({ text, className, x }) =>
      svg(
        'line',
        `moment ${className}`,
        { x1: x, x2: x, y1: TOP - 3, y2: bottom },
        svg('title', '', {}, text),
      ),
    ),
    ...placeLabels(
      placed.toSorted((a, b) => b.className.length - a.className.length),
      width,
    ),
  ];
}

function obligationView(
  { name, marks }: PageObligation,
  events: readonly PageEvent[],
  xs: readonly number[],
  width: number,
): Node {
  const spans: Element[] = [];
  let since: number | undefined;
  const close = (end: number) => {
    if (since !== undefined) spans.push(svg('line', 'held', { x1: since, x2: end, y1: 10, y2: 10 }));
    since = undefined;
  };
  const byEvent = new Map<number, string[]>();
  for (const [event, what] of marks) {
    if (what === 'created') since ??= xs[event];
    if (what === 'released' || what === 'ended') close(xs[event]);
    byEvent.set(event, [...(byEvent.get(event) ?? []), what]);
  }
  close(width - MARGIN.right);
  const symbols = [...byEvent].map(([event, list]) =>
    svg('text', 'symbol', { x: xs[event], y: 15 }, [
      svg('title', '', {}, `${events[event].id}: ${list.map((what) => SYMBOLS[what][1]).join(', ')}`),
      ...list.map((what) => svg('tspan', what, {}, SYMBOLS[what][0])),
    ]),
  );
  return html('div', 'lane', html('bdi', '', name), chart(width, 20, name, spans, symbols));
}

export function timeChart({ events, obligations, plot }: PageScene, width: number): Node {
  const speeds = plot?.speeds ?? [];
  const isTimed = events.every(({ seconds }) => seconds !== undefined);
  const times = events.map(({ seconds = 0 }, index) => (isTimed ? seconds : index));
  const [first, last] = extentOf([...times, ...events.flatMap(({ reaction }) => reaction?.deadline ?? [])]);
  const [start, end] = extentOf([first, last, ...speeds.flat().map(([seconds]) => seconds)]);
  const isZoomed = end - start > 4 * (last - first + 2 * AROUND);
  const margin = plot ? 0 : (last - first || 1) / 20;
  const scaleOver = (from: number, to: number) =>
    scaleLinear([from, to], [MARGIN.left, width - MARGIN.right]);
  const x = isZoomed
    ? scaleOver(Math.max(start, first - AROUND), Math.min(end, last + AROUND))
    : scaleOver(start - margin, end + margin);
  const xs = times.map((time) => x(time));
  const bottom = TOP + (plot ? SPEED_HEIGHT : 6);
  const whole = scaleOver(start, end);
  const used = new Set(obligations.flatMap(({ marks }) => marks.map(([, what]) => what)));
  const key = legend([
    plot !== undefined && ['speed', 'speed'],
    ['moment', 'a sentence'],
    events.some(({ tone }) => tone === 'mismatch') && [
      'moment mismatch',
      'a sentence that the car did not follow',
    ],
    events.some(({ reaction }) => reaction) && ['deadline', 'deadline for reacting'],
    events.some(({ reaction }) => reaction?.onset !== undefined) && ['onset', 'the speed begins to react'],
    gapsIn(speeds).length > 0 && ['gap', 'no samples'],
    isZoomed && ['window', 'the part enlarged'],
  ]);
  for (const [what, [symbol, meaning]] of Object.entries(SYMBOLS))
    if (used.has(what)) key.append(html('span', '', html('b', what, symbol), meaning));
  return html(
    'figure',
    plot ? 'plot' : 'timeline',
    isZoomed &&
      chart(
        width,
        70 + MARGIN.bottom,
        'Speed over the whole trace',
        svg('rect', 'window', {
          x: whole(x.domain()[0]),
          width: whole(x.domain()[1]) - whole(x.domain()[0]),
          y: 8,
          height: 62,
        }),
        speedLayer(speeds, [], whole, 8, 70),
        bottomAxis(whole, 70, 'time (s), the whole trace'),
      ),
    chart(
      width,
      bottom + MARGIN.bottom,
      plot ? 'Speed over time, with the sentences' : 'The sentences over time',
      eventLayer(events, xs, bottom, width),
      plot && speedLayer(speeds, events, x, TOP, bottom),
      bottomAxis(x, bottom, isTimed ? 'time (s)' : 'sentences, in order', isTimed),
    ),
    inBatches(html('div', ''), obligations, 20, (obligation) =>
      obligationView(obligation, events, xs, width),
    ),
    key,
  );
}
