import type { PageData, PageScene } from '../page-data.ts';
import { timelineLegend } from './charts.ts';
import { html, inBatches } from './dom.ts';
import { sceneView } from './scene.ts';

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;
const chosen = new Set<string>();
const search = Object.assign(html('input', ''), {
  type: 'search',
  placeholder: 'Search ids and sentences',
  ariaLabel: 'Search',
});
const status = Object.assign(html('p', 'status'), { role: 'status' });
const list = html('main', '');

const searchable = new Map<PageScene, string>();
function textOf(scene: PageScene): string {
  const sentences = () => scene.events.map(({ pieces }) => pieces.map(([words]) => words).join(''));
  const text = searchable.get(scene) ?? [scene.id, ...sentences()].join('\n').toLowerCase();
  searchable.set(scene, text);
  return text;
}

function show(): void {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const scenes = data.scenes.filter(
    (scene) =>
      (chosen.size === 0 || scene.tags.some((tag) => chosen.has(tag))) &&
      words.every((word) => textOf(scene).includes(word)),
  );
  status.textContent = `${scenes.length.toLocaleString('en')} of ${data.scenes.length.toLocaleString('en')} scenes, worst first`;
  list.replaceChildren(inBatches(html('div', ''), scenes, 50, (scene) => sceneView(scene, data)));
}

function filterView({ tag, label }: PageData['filters'][number], index: number): Node | false {
  const count = data.scenes.filter(({ tags }) => tags.includes(tag)).length;
  const button = Object.assign(
    html('button', `filter ${tag}`, html('b', '', count.toLocaleString('en')), label),
    { ariaPressed: 'false' },
  );
  button.addEventListener('click', () => {
    if (!chosen.delete(tag)) chosen.add(tag);
    button.ariaPressed = String(chosen.has(tag));
    show();
  });
  // The four verdicts are the summary, so they show even at zero.
  return (index < 4 || count > 0) && button;
}

const ROLES = { obligation: 'obligation', met: 'true evidence', unmet: 'false evidence', go: 'GO' };
const roles = Object.entries(ROLES).map(([role, meaning]) => html('mark', role, meaning));

document.title = `${data.title} · stepsweep`;
search.addEventListener('input', show);
document.body.append(
  html(
    'header',
    '',
    html('h1', '', data.title),
    html('p', 'notes', data.notes.join(' ')),
    data.errors.length > 0 &&
      inBatches(html('div', ''), data.errors, 5, (error) => html('p', 'error', `Left out: ${error}`)),
    html('nav', '', data.filters.map(filterView)),
    search,
    html('p', 'legend', roles, timelineLegend()),
    status,
  ),
  list,
  html(
    'footer',
    '',
    data.footer.map((line) => html('div', '', line)),
  ),
);
show();
