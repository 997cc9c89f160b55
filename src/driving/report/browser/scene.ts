import type { PageData, PageEvent, PageFinding, PageScene } from '../page-data.ts';
import { html, inBatches } from './dom.ts';
import { pathChart } from './path-chart.ts';
import { marked } from './search.ts';
import { timeChart } from './time-chart.ts';

/** What drawing a scene needs from the page around it. */
export interface Surroundings {
  readonly data: PageData;
  readonly terms: readonly string[];
  /** Of the inside of a card, in pixels. */
  readonly width: number;
  readonly address: string;
  readonly controls: (flag: string) => Node;
}

/** From this many pixels on, two charts stand side by side. */
const WIDE = 900;
const GUTTER = 16;
const PASSING = ['aligned', 'consistent'];

function eventView(
  { id, seconds, reading, pieces, tone = '', notes = [] }: PageEvent,
  terms: readonly string[],
): Node {
  const nodes = marked(
    pieces.map(([words]) => words),
    terms,
  );
  return html(
    'li',
    `event ${tone}`,
    html('span', 'when', html('b', '', id), seconds !== undefined && ` ${seconds.toFixed(1)} s`),
    html('span', 'reading', reading),
    html(
      'span',
      'text',
      html(
        'bdi',
        '',
        pieces.flatMap(([, role], index) => (role ? html('mark', role, nodes[index]) : nodes[index])),
      ),
      notes.length > 0 && html('small', '', notes.join(' ')),
    ),
  );
}

function findingView({ id, tag, title, phrases }: PageFinding, { data, controls }: Surroundings): Node {
  const rows = phrases.flatMap(([label, role, event, quote]) => [
    html('dt', '', `${label}, ${event}`),
    html('dd', '', role ? html('mark', role, quote) : quote),
  ]);
  return html(
    'li',
    `finding ${tag}`,
    html('h3', '', title),
    rows.length > 0 && html('dl', '', rows),
    id !== undefined && [html('p', 'question', data.questions[tag]), controls(id)],
  );
}

export function sceneView(scene: PageScene, surroundings: Surroundings): HTMLElement {
  const { id, tags, notes, events, findings, obligations, plot } = scene;
  const { data, terms, width, address } = surroundings;
  const labelOf = (tag: string) => data.kinds.find(({ labels }) => tag in labels)?.labels[tag];
  // A scene with something wrong wears no green.
  const badges = PASSING.includes(tags[0]) ? tags : tags.filter((tag) => !PASSING.includes(tag));
  const hasPath = plot !== undefined && plot.paths.length > 0;
  const each = hasPath && width >= WIDE ? (width - GUTTER) / 2 : width;
  const link = Object.assign(html('a', '', html('bdi', '', marked([id], terms)[0])), { href: address });
  return html(
    'article',
    `scene ${tags[0]}`,
    html(
      'h2',
      '',
      link,
      badges.map((tag) => html('span', `badge ${tag}`, labelOf(tag))),
    ),
    notes.map((note) => html('p', 'notes', note)),
    inBatches(html('ol', ''), events, 100, (event) => eventView(event, terms)),
    html(
      'div',
      each < width ? 'charts beside' : 'charts',
      (plot !== undefined || obligations.length > 0) && timeChart(scene, each),
      hasPath && pathChart(plot, events, each),
    ),
    findings.length > 0 &&
      inBatches(html('ul', 'findings'), findings, 20, (finding) => findingView(finding, surroundings)),
  );
}
