import type { PageData, PageScene } from '../page-data.ts';
import { addressOf, keepInAddress, viewInAddress, type View } from './address.ts';
import { Decisions } from './decisions.ts';
import { button, counted, expand, html, inBatches } from './dom.ts';
import { Filters } from './filters.ts';
import { SceneList } from './list.ts';
import { reviewBar } from './review-bar.ts';
import { KEYS, Review } from './review.ts';
import { sceneView } from './scene.ts';
import { matches, termsOf } from './search.ts';

const ROLES = { obligation: 'a reason to wait', met: 'now met', unmet: 'still unmet', go: 'goes' };
/** In pixels: a card's padding and border, and its inside on paper. */
const [CARD_EDGES, PRINT_WIDTH] = [34, 680];

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;
const flags = new Set(data.scenes.flatMap(({ findings }) => findings.flatMap(({ id }) => id ?? [])));
let view = viewInAddress();
let width = 0;

const decisions = new Decisions(data.digest, flags);
const list = new SceneList(draw);
const review = new Review(decisions, list, ({ id }) => keepInAddress((view = { ...view, scene: id }), false));
const filters = new Filters(data.kinds, data.scenes, decisions, (tags) => change({ tags }, true));
const search = Object.assign(html('input', ''), {
  type: 'search',
  placeholder: 'Search ids and sentences',
  ariaLabel: 'Search',
  autocomplete: 'off',
});
const clear = button('Clear filters and search', () => change({ tags: new Set(), search: '' }, true));
const status = Object.assign(html('p', 'status'), { role: 'status' });

function draw(scene: PageScene): HTMLElement {
  const address = addressOf({ ...view, scene: scene.id });
  return sceneView(scene, {
    data,
    terms: termsOf(view.search),
    width,
    address,
    controls: (flag) => review.controls(flag, scene),
  });
}

function scenesInView(): PageScene[] {
  const terms = termsOf(view.search);
  return filters.apply(
    data.scenes.filter((scene) => matches(scene, terms)),
    view.tags,
  );
}

function show(): void {
  const scenes = scenesInView();
  const index = scenes.findIndex(({ id }) => id === view.scene);
  if (search.value !== view.search) search.value = view.search;
  clear.disabled = view.tags.size === 0 && view.search === '';
  status.textContent = `${scenes.length.toLocaleString('en')} of ${counted(data.scenes.length, 'scene')}, worst first.`;
  if (view.scene !== undefined && index < 0) status.append(` The scene ${view.scene} is not among them.`);
  list.show(scenes);
  if (index >= 0) list.reveal(index).scrollIntoView();
  review.startAt(index < 0 ? undefined : scenes[index]);
}

function change(part: Partial<View>, isStep: boolean): void {
  keepInAddress((view = { ...view, ...part, scene: undefined }), isStep);
  show();
}

/** Says whether the width has changed. */
function measure(): boolean {
  const before = width;
  width = list.element.clientWidth - CARD_EDGES;
  return width !== before;
}

document.title = `${data.title} · stepsweep`;
document.body.append(
  html(
    'header',
    '',
    html('h1', '', data.title),
    html('p', 'notes', data.notes.join(' ')),
    data.omissions.length > 0 &&
      inBatches(html('div', 'omissions'), data.omissions, 5, (words) => html('p', 'warning', words)),
    filters.element,
    html('div', 'search', search, clear),
    html(
      'p',
      'legend',
      'In the sentences:',
      Object.entries(ROLES).map(([role, meaning]) => html('mark', role, meaning)),
    ),
    flags.size > 0 && html('p', 'keys', KEYS),
    status,
  ),
  flags.size > 0 ? reviewBar(decisions, data.title, () => review.toNextUndecided()) : '',
  list.element,
  html(
    'footer',
    '',
    data.footer.map((line) => html('div', '', line)),
  ),
);

// Only the first letter of a search is a step, so that Back undoes all of it.
search.addEventListener('input', () => change({ search: search.value }, view.search === ''));
// The counts follow each decision, but a scene stays in the list until the filters change.
decisions.addEventListener('change', scenesInView);
addEventListener('popstate', () => {
  view = viewInAddress();
  show();
});
addEventListener('resize', () => width !== PRINT_WIDTH && measure() && list.redraw());
addEventListener('beforeprint', () => {
  width = PRINT_WIDTH;
  list.drawForPrint();
  while (expand(document.body));
});
addEventListener('afterprint', () => {
  measure();
  list.redraw();
});
history.scrollRestoration = 'manual';
measure();
show();
