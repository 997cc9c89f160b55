import type { PageFilterKind, PageScene } from '../page-data.ts';
import type { Decisions } from './decisions.ts';
import { html } from './dom.ts';

const REVIEW_KIND: PageFilterKind = {
  name: 'review',
  title: 'Flags',
  labels: { undecided: 'undecided', right: 'judged right', wrong: 'judged wrong' },
};

export class Filters {
  readonly element: HTMLElement;
  readonly #kinds: readonly (readonly string[])[];
  readonly #boxes = new Map<string, { box: HTMLInputElement; count: HTMLElement }>();

  constructor(
    kinds: readonly PageFilterKind[],
    scenes: readonly PageScene[],
    private readonly decisions: Decisions,
    onChange: (tags: ReadonlySet<string>) => void,
  ) {
    const all = decisions.flags.size > 0 ? [...kinds, REVIEW_KIND] : kinds;
    const used = new Set([...scenes.flatMap(({ tags }) => tags), ...Object.keys(REVIEW_KIND.labels)]);
    this.#kinds = all.map(({ labels }) => Object.keys(labels));
    const groups = all.map(({ title, labels }) => {
      const filters = Object.entries(labels).map(([tag, label]) => used.has(tag) && this.#filter(tag, label));
      return Object.assign(html('div', 'kind', html('span', '', title), filters), {
        role: 'group',
        ariaLabel: title,
      });
    });
    this.element = html('nav', '', groups);
    this.element.addEventListener('change', () =>
      onChange(new Set([...this.#boxes].flatMap(([tag, { box }]) => (box.checked ? tag : [])))),
    );
  }

  /** The scenes that pass. Each filter shows how many it would give beside the other kinds. */
  apply(scenes: readonly PageScene[], chosen: ReadonlySet<string>): PageScene[] {
    const wanted = this.#kinds.map((tags) => tags.filter((tag) => chosen.has(tag)));
    const counts = new Map<string, number>();
    const passing = scenes.filter((scene) => {
      const tags = this.#tagsOf(scene);
      const passes = wanted.map((any) => any.length === 0 || any.some((tag) => tags.has(tag)));
      for (const tag of tags)
        if (passes.every((passed, kind) => passed || this.#kinds[kind].includes(tag)))
          counts.set(tag, (counts.get(tag) ?? 0) + 1);
      return passes.every(Boolean);
    });
    for (const [tag, { box, count }] of this.#boxes) {
      box.checked = chosen.has(tag);
      count.textContent = (counts.get(tag) ?? 0).toLocaleString('en');
    }
    return passing;
  }

  #tagsOf({ tags, findings }: PageScene): Set<string> {
    const decided = findings.flatMap(({ id }) =>
      id === undefined ? [] : this.decisions.of(id).label || 'undecided',
    );
    return new Set([...tags, ...decided]);
  }

  #filter(tag: string, label: string): HTMLElement {
    const box = Object.assign(html('input', ''), { type: 'checkbox', autocomplete: 'off' });
    const count = html('b', '');
    this.#boxes.set(tag, { box, count });
    return html('label', `filter ${tag}`, box, label, count);
  }
}
