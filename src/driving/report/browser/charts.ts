import type { PageEvent, PageLane, PagePlot } from '../page-data.ts';
import { html, inBatches, percent, svg } from './dom.ts';

const SYMBOLS: Readonly<Record<string, readonly [symbol: string, meaning: string]>> = {
  created: ['●', 'created'],
  repeated: ['○', 'repeated'],
  unmet: ['■', 'known to be unmet'],
  released: ['✓', 'released'],
  ended: ['⊣', 'ended with its scene'],
  unlinked: ['⋯', 'link uncertain'],
  insufficient: ['?', 'GO with no evidence'],
  contradiction: ['✕', 'GO while unmet'],
};
const MOST_LABELS = 12;

export const timelineLegend = () =>
  Object.entries(SYMBOLS).map(([what, [symbol, meaning]]) =>
    html('span', '', html('b', what, symbol), ` ${meaning}`),
  );

function laneView({ obligation, target, marks }: PageLane, events: readonly PageEvent[]): Node {
  const x = (event: number) => (event + 0.5) / events.length;
  const spans: Element[] = [];
  let since: number | undefined;
  const close = (end: number) => {
    if (since !== undefined)
      spans.push(svg('line', 'held', { x1: percent(since), x2: percent(end), y1: 12, y2: 12 }));
    since = undefined;
  };
  const byEvent = new Map<number, string[]>();
  for (const [event, what] of marks) {
    if (what === 'created') since ??= x(event);
    if (what === 'released' || what === 'ended') close(x(event));
    byEvent.set(event, [...(byEvent.get(event) ?? []), what]);
  }
  close(1);
  const symbols = [...byEvent].map(([event, list]) =>
    svg('text', 'symbol', { x: percent(x(event)), y: 17 }, [
      svg('title', '', {}, `${events[event].id}: ${list.map((what) => SYMBOLS[what][1]).join(', ')}`),
      ...list.map((what) => svg('tspan', what, {}, SYMBOLS[what][0])),
    ]),
  );
  const name = obligation === null ? 'precondition' : [obligation, target].filter(Boolean).join(' · ');
  return html('div', 'lane', html('span', '', name), svg('svg', '', { height: 24 }, spans, symbols));
}

export function timelineView(lanes: readonly PageLane[], events: readonly PageEvent[]): Node {
  const every = Math.ceil(events.length / MOST_LABELS);
  const labels = events.flatMap(({ id }, index) =>
    index % every === 0
      ? [svg('text', 'label', { x: percent((index + 0.5) / events.length), y: 12 }, id)]
      : [],
  );
  const axis = html('div', 'lane', html('span', ''), svg('svg', '', { height: 16 }, labels));
  return inBatches(html('div', 'timeline', axis), lanes, 20, (lane) => laneView(lane, events));
}

export function plotView({ points, events }: PagePlot): Node {
  const [first, last] = [points[0][0], points[points.length - 1][0]];
  const top = Math.max(1, Math.ceil(Math.max(...points.map(([, speed]) => speed))));
  const x = (seconds: number) => (seconds - first) / (last - first || 1);
  const y = (speed: number) => 0.95 - (speed / top) * 0.8;
  const speedAt = (seconds: number) =>
    (points.find(([time]) => time >= seconds) ?? points[points.length - 1])[1];
  const curve = svg('polyline', 'speed', {
    points: points.map(([time, speed]) => `${x(time)},${y(speed)}`).join(' '),
  });
  const marks = events
    .filter(({ seconds }) => seconds >= first && seconds <= last)
    .flatMap(({ id, seconds, reaction, onset }) => [
      svg('line', `moment ${reaction}`, {
        x1: percent(x(seconds)),
        x2: percent(x(seconds)),
        y1: 16,
        y2: '95%',
      }),
      svg('text', 'label', { x: percent(x(seconds)), y: 12 }, id),
      onset !== undefined &&
        svg(
          'circle',
          'onset',
          { cx: percent(x(onset)), cy: percent(y(speedAt(onset))), r: 4 },
          svg('title', '', {}, `onset of ${id}`),
        ),
    ]);
  const scaled = svg('svg', '', { viewBox: '0 0 1 1', preserveAspectRatio: 'none' }, curve);
  const caption = `Speed, 0 to ${top} m/s, from ${first.toFixed(1)} s to ${last.toFixed(1)} s. Lines are events, and dots are onsets.`;
  return html(
    'figure',
    'plot',
    svg('svg', '', { height: 140, role: 'img', 'aria-label': caption }, scaled, marks),
    html('figcaption', '', caption),
  );
}
