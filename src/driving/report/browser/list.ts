// The scenes that pass the filters. Only a window of them is drawn, so that their number does not decide how soon the page shows.
import type { PageScene } from '../page-data.ts';
import { button, counted, html } from './dom.ts';

const BATCH = 50;
const MOST_PRINTED = 1000;

export class SceneList {
  readonly element = html('main', '');
  scenes: readonly PageScene[] = [];
  #from = 0;
  #to = 0;
  #cards = new Map<PageScene, HTMLElement>();

  constructor(private readonly draw: (scene: PageScene) => HTMLElement) {}

  show(scenes: readonly PageScene[]): void {
    [this.scenes, this.#from, this.#to] = [scenes, 0, BATCH];
    this.redraw();
  }

  redraw(): void {
    this.#cards = new Map();
    this.#place();
  }

  /** The card of a scene, for which the window moves if it must. */
  reveal(index: number): HTMLElement {
    if (index < this.#from || index >= this.#to) {
      const start = index - (index % BATCH);
      if (start !== this.#to) this.#from = start;
      this.#to = start + BATCH;
      this.#place();
    }
    return this.#cardOf(this.scenes[index]);
  }

  /** Paper has no button for more. `redraw` brings the window back. */
  drawForPrint(): void {
    const left = this.scenes.length - MOST_PRINTED;
    this.element.replaceChildren(
      ...this.scenes.slice(0, MOST_PRINTED).map(this.draw),
      left > 0
        ? html(
            'p',
            'warning',
            `${counted(left, 'more scene')} did not fit in one printing; narrow the list with the filters.`,
          )
        : '',
    );
  }

  #cardOf(scene: PageScene): HTMLElement {
    const card = this.#cards.get(scene) ?? this.draw(scene);
    this.#cards.set(scene, card);
    return card;
  }

  #place(): void {
    const [before, after] = [this.#from, this.scenes.length - this.#to];
    const widen = (label: string, left: number, change: () => void) =>
      left > 0
        ? button(
            `${label} (${left.toLocaleString('en')} left)`,
            () => {
              change();
              this.#place();
            },
            'more',
          )
        : '';
    this.element.replaceChildren(
      widen('Show earlier', before, () => (this.#from -= BATCH)),
      ...this.scenes.slice(this.#from, this.#to).map((scene) => this.#cardOf(scene)),
      widen('Show more', after, () => (this.#to += BATCH)),
    );
  }
}
