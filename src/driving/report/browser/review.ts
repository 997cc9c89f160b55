// Judging flags one after another, by mouse or keys.
import type { PageScene } from '../page-data.ts';
import type { Decisions, Label } from './decisions.ts';
import { button, expand, html } from './dom.ts';
import type { SceneList } from './list.ts';

export const KEYS = 'Keys: J next flag, K previous, R right, W wrong, N note, / search.';

const flagsOf = ({ findings }: PageScene) => findings.flatMap(({ id }) => id ?? []);
const controlsIn = (root: ParentNode) => [...root.querySelectorAll<HTMLElement>('[data-flag]')];

export class Review {
  #current: string | undefined;

  constructor(
    private readonly decisions: Decisions,
    private readonly list: SceneList,
    private readonly onScene: (scene: PageScene) => void,
  ) {
    decisions.addEventListener('change', () => this.#refreshAll());
    document.addEventListener('keydown', this.#onKey);
  }

  controls(flag: string, scene: PageScene): HTMLElement {
    const choice = (label: Label, words: string) =>
      button(
        words,
        () =>
          this.decisions.record([[flag, { label: this.decisions.of(flag).label === label ? '' : label }]]),
        label,
      );
    const note = Object.assign(html('input', 'note'), {
      placeholder: 'Note',
      ariaLabel: 'Note',
      autocomplete: 'off',
    });
    note.addEventListener('input', () => this.decisions.record([[flag, { note: note.value }]]));
    const element = html(
      'div',
      'decision',
      choice('right', 'Flag is right'),
      choice('wrong', 'Flag is wrong'),
      note,
      button('Next', () => this.move(1)),
    );
    Object.assign(element, { tabIndex: -1 }).dataset.flag = flag;
    // Safari gives a button no focus when it is clicked.
    for (const type of ['focusin', 'pointerdown'])
      element.addEventListener(type, () => this.#select(flag, scene));
    this.#refresh(element);
    return element;
  }

  /** Begins with a scene's first flag, if it has one. */
  startAt(scene: PageScene | undefined): void {
    this.#current = scene && flagsOf(scene).at(0);
    this.#refreshAll();
  }

  move(step: 1 | -1): void {
    const flags = this.#flags();
    const at = flags.findIndex(({ flag }) => flag === this.#current);
    this.#goTo(flags[at < 0 ? 0 : at + step]);
  }

  toNextUndecided(): void {
    const flags = this.#flags();
    const at = flags.findIndex(({ flag }) => flag === this.#current) + 1;
    this.#goTo(
      [...flags.slice(at), ...flags.slice(0, at)].find(({ flag }) => this.decisions.of(flag).label === ''),
    );
  }

  #flags() {
    return this.list.scenes.flatMap((scene, index) => flagsOf(scene).map((flag) => ({ flag, index })));
  }

  #goTo(place: { flag: string; index: number } | undefined): void {
    if (!place) return;
    const card = this.list.reveal(place.index);
    const find = () => controlsIn(card).find(({ dataset }) => dataset.flag === place.flag);
    while (!find() && expand(card.querySelector('.findings')?.parentElement));
    // The sentences are above the flag, so as much of the card is shown as leaves the flag in sight.
    card.scrollIntoView({ block: 'start' });
    find()?.scrollIntoView({ block: 'nearest' });
    find()?.focus({ preventScroll: true });
    this.#select(place.flag, this.list.scenes[place.index]);
  }

  #select(flag: string, scene: PageScene): void {
    if (flag === this.#current) return;
    this.#current = flag;
    this.#refreshAll();
    this.onScene(scene);
  }

  #refreshAll(): void {
    for (const element of controlsIn(this.list.element)) this.#refresh(element);
  }

  #refresh(element: HTMLElement): void {
    const { flag = '' } = element.dataset;
    const { label, note } = this.decisions.of(flag);
    element.classList.toggle('current', flag === this.#current);
    for (const choice of element.querySelectorAll('.right, .wrong'))
      choice.ariaPressed = String(choice.className === label);
    const input = element.querySelector('input');
    if (input && input.value !== note) input.value = note;
  }

  readonly #onKey = (event: KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
    if (ctrlKey || metaKey || altKey || isComposing) return;
    if (target instanceof HTMLInputElement && target.type !== 'checkbox') {
      if (key === 'Enter' || key === 'Escape') target.blur();
      return;
    }
    const current = this.list.element.querySelector<HTMLElement>('.current');
    const decide = (label: Label) => {
      // A flag that is not on show is never decided.
      if (current?.dataset.flag) this.decisions.record([[current.dataset.flag, { label }]]);
      this.move(1);
    };
    const actions: Partial<Record<string, () => void>> = {
      j: () => this.move(1),
      k: () => this.move(-1),
      r: () => decide('right'),
      w: () => decide('wrong'),
      n: () => current?.querySelector('input')?.focus(),
      '/': () => document.querySelector<HTMLElement>('[type=search]')?.focus(),
    };
    const action = actions[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };
}
