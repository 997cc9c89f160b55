// What the reviewer has decided. Each decision is stored by itself, so that two tabs cannot undo each other's.

export type Label = 'right' | 'wrong' | '';

export interface Decision {
  readonly label: Label;
  readonly note: string;
}

const UNDECIDED: Decision = { label: '', note: '' };
const REVIEWER = 'stepsweep/reviewer';

export class Decisions extends EventTarget {
  readonly #byFlag = new Map<string, Decision>();
  readonly #prefix: string;
  #reviewer = '';
  /** False once the browser has refused to store something. */
  isStored = true;

  constructor(
    digest: string,
    readonly flags: ReadonlySet<string>,
  ) {
    super();
    this.#prefix = `stepsweep/${digest}/`;
    this.#withStorage((storage) => {
      for (const key of Object.keys(storage)) this.#take(key, storage.getItem(key));
    });
    addEventListener('storage', ({ key, newValue }) => {
      this.#take(key ?? '', newValue);
      this.dispatchEvent(new Event('change'));
    });
  }

  get reviewer(): string {
    return this.#reviewer;
  }

  set reviewer(name: string) {
    this.#reviewer = name;
    this.#withStorage((storage) => storage.setItem(REVIEWER, name));
  }

  of(flag: string): Decision {
    return this.#byFlag.get(flag) ?? UNDECIDED;
  }

  /** Those that have a label or a note, in the page's order. */
  all(): [string, Decision][] {
    return [...this.flags].flatMap((flag) => {
      const decision = this.of(flag);
      return decision.label || decision.note ? [[flag, decision]] : [];
    });
  }

  count(label: Label): number {
    return [...this.#byFlag.values()].filter((decision) => decision.label === label).length;
  }

  record(changes: Iterable<readonly [flag: string, change: Partial<Decision>]>): void {
    for (const [flag, change] of changes) {
      const decision = { ...this.of(flag), ...change };
      this.#byFlag.set(flag, decision);
      this.#withStorage((storage) => storage.setItem(this.#prefix + flag, JSON.stringify(decision)));
    }
    this.dispatchEvent(new Event('change'));
  }

  #take(key: string, value: string | null): void {
    if (key === REVIEWER) this.#reviewer = value ?? '';
    const flag = key.slice(this.#prefix.length);
    if (key.startsWith(this.#prefix) && this.flags.has(flag) && value)
      this.#byFlag.set(flag, JSON.parse(value) as Decision);
  }

  #withStorage(use: (storage: Storage) => void): void {
    try {
      use(localStorage);
    } catch {
      this.isStored = false;
    }
  }
}
