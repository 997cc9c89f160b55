// The condition model as a class with a Set and a Map. It compiles as the packaged model does.
import type { ConditionEvent } from '../enumerators/condition.ts';
import type { Location, Parameters, Truth } from '../enumerators/driving.ts';

class Monitor {
  readonly #slots: number[];
  readonly #active = new Set<number>();
  readonly #evidence = new Map<number, boolean>();
  #precondition: Truth = null;
  #heldObligation = false;
  #falsePrecondition = false;
  #firstContradiction: Location | null = null;
  #firstInsufficient: Location | null = null;

  constructor(obligations: number) {
    this.#slots = Array.from({ length: obligations }, (_, slot) => slot);
  }

  accept({ creates, precondition, observed, action }: ConditionEvent, index: number): void {
    if (creates !== null) this.#active.add(creates);
    this.#precondition = precondition ?? this.#precondition;
    observed.forEach((truth, slot) => {
      if (truth !== null) this.#evidence.set(slot, truth);
      if (this.#evidence.get(slot)) this.#active.delete(slot);
    });
    if (action === 'GO') this.#judge(index);
  }

  #judge(event: number): void {
    if (this.#precondition === false) {
      this.#falsePrecondition = true;
      this.#firstContradiction ??= { event, slot: 'precondition' };
    }
    for (const slot of this.#slots) {
      if (!this.#active.has(slot)) continue;
      if (this.#evidence.has(slot)) {
        this.#heldObligation = true;
        this.#firstContradiction ??= { event, slot };
      } else this.#firstInsufficient ??= { event, slot };
    }
  }

  get report() {
    const contradiction = this.#firstContradiction !== null;
    const insufficient = this.#firstInsufficient !== null;
    return {
      active: this.#slots.map((slot) => this.#active.has(slot)),
      evidence: this.#slots.map((slot) => this.#evidence.get(slot) ?? null),
      precondition: this.#precondition,
      heldObligation: this.#heldObligation,
      falsePrecondition: this.#falsePrecondition,
      contradiction,
      insufficient,
      firstContradiction: this.#firstContradiction,
      firstInsufficient: this.#firstInsufficient,
      verdict: contradiction ? 'contradiction' : insufficient ? 'insufficient' : 'consistent',
    };
  }
}

export const initial = ({ obligations }: Parameters) => new Monitor(obligations);

export function step(monitor: Monitor, event: ConditionEvent, index: number): void {
  monitor.accept(event, index);
}

export const observe = (monitor: Monitor) => monitor.report;
