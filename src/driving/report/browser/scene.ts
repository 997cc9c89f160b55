import type { PageData, PageEvent, PageProblem, PageScene } from '../page-data.ts';
import { plotView, timelineView } from './charts.ts';
import { html, inBatches } from './dom.ts';

const phrase = (words: string, role?: string) => (role ? html('mark', role, words) : words);

function eventView({ id, seconds, actions, pieces, notes = [] }: PageEvent, origin: number): Node {
  return html(
    'li',
    'event',
    html('span', 'when', html('b', '', id), seconds !== undefined && ` ${(seconds - origin).toFixed(1)} s`),
    html('span', 'action', actions.join(' → ')),
    html(
      'span',
      'text',
      html(
        'bdi',
        '',
        pieces.map(([words, role]) => phrase(words, role)),
      ),
      notes.map((note) => html('small', '', note)),
    ),
  );
}

function problemView({ kind, title, events, phrases }: PageProblem): Node {
  const where =
    events.slice(0, 20).join(', ') + (events.length > 20 ? ` and ${events.length - 20} more` : '');
  const rows = phrases.flatMap(([label, role, event, quote]) => [
    html('dt', '', `${label}, ${event}`),
    html('dd', '', phrase(quote, role)),
  ]);
  return html('li', `problem ${kind}`, html('h3', '', `${title}, at ${where}`), html('dl', '', rows));
}

/** Unix times are shown from the scene's first event. */
const originOf = ([{ seconds = 0 }]: readonly PageEvent[]) => (seconds > 1e6 ? seconds : 0);

export function sceneView(
  { id, tags, notes, events, problems, lanes, plot }: PageScene,
  { filters, review }: PageData,
): Node {
  const badges = tags.map((tag) =>
    html('span', `badge ${tag}`, filters.find((filter) => filter.tag === tag)?.label),
  );
  const kinds = [...new Set(problems.map(({ kind }) => kind))];
  return html(
    'article',
    'scene',
    html('h2', '', html('bdi', '', id), badges),
    notes.map((note) => html('p', 'error', note)),
    inBatches(html('ol', ''), events, 100, (event) => eventView(event, originOf(events))),
    lanes.length > 0 && timelineView(lanes, events),
    plot && plotView(plot),
    problems.length > 0 && inBatches(html('ul', 'problems'), problems, 20, problemView),
    kinds.map((kind) => html('p', 'review', `To review: ${review[kind]}.`)),
  );
}
