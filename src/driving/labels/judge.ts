// Finds every problem of a case by running the frozen models, and holds no rule of its own about them.
// Slots are independent, so each obligation is a one-slot model whose records are read and cleared after each event.
import { badInput } from '../../base/errors.ts';
import { grouped } from '../../base/text.ts';
import type { Pin } from '../../engine/manifest/manifest.ts';
import type { Model } from '../../engine/subject/define.ts';
import { conditionOf, preconditionOf, type Case, type Obligation } from './frames.ts';
import type { FrozenModel, ModelName } from './frozen.ts';
import { linkOf, movesOf, type Move, type PaperRules } from './moves.ts';

/** The default takes obligations from the boundary model and preconditions from the condition model. */
export type Rules = PaperRules | 'default';
export type ProblemKind = 'contradiction' | 'insufficient';

/** As much of either model's state as is read here. */
interface State {
  readonly active: readonly boolean[];
  readonly linked?: readonly boolean[];
  firstContradiction: object | null;
  firstInsufficient: object | null;
}

/** Something that a step said. */
export interface Said {
  readonly move: Move;
  readonly condition?: string;
  readonly value?: boolean | null;
  readonly quote?: string | null;
  /** The move's place in its case. */
  readonly index: number;
}

export interface Slot {
  readonly number: number;
  readonly state: State;
  /** Its latest creation. */
  obligation: Obligation;
  created: Said;
  /** Whether it was only ever a slowing. */
  isSlowing: boolean;
}

export type Change = 'created' | 'repeated' | 'unmet' | 'released' | 'ended' | 'unlinked';

export interface Listener {
  /** `slot` is absent for a precondition. `latest` is the last word on its condition, and `any` on any condition. */
  problem(kind: ProblemKind, move: Move, found: { slot?: Slot; latest?: Said; any?: Said }): void;
  change?(change: Change, move: Move, slot: Slot): void;
}

/** Every GO has a problem for each obligation that is active, so their number can grow as a square. */
const MAX_PROBLEMS = 2_000_000;
const ONE_SLOT = { obligations: 1 };
const QUIET = { action: 'WAIT', creates: null, observed: [null], precondition: null, boundary: null };

class Run {
  readonly #slots = new Map<string, Slot>();
  /** The active slots, in all and by condition. */
  readonly #active = new Set<Slot>();
  readonly #waiting = new Map<string, Set<Slot>>();
  readonly #latest = new Map<string, Said>();
  #any: Said | undefined;
  #precondition: { state: State; latest?: Said } | undefined;
  #problems = 0;

  constructor(
    private readonly judge: Judge,
    private readonly listener: Listener,
    private readonly name: string,
  ) {}

  advance(move: Move, index: number): void {
    if (move.startsScene) this.#crossBoundary(move);
    const created = move.creates && this.#create(move, move.creates, index);
    const touched = new Set<Slot>(move.action === 'GO' ? this.#active : created && [created.slot]);
    for (const { condition_id: condition, value, quote } of move.evidence) {
      if (value === null) continue;
      this.#latest.set(condition, (this.#any = { move, index, condition, value, quote }));
      for (const slot of this.#waiting.get(condition) ?? []) touched.add(slot);
    }
    this.#checkPrecondition(move, index);
    for (const slot of touched.size > 1 ? [...touched].sort((a, b) => a.number - b.number) : touched) {
      const latest = this.#latest.get(conditionOf(slot.obligation));
      const observed = latest?.index === index ? latest.value : null;
      const creates = slot === created?.slot && created.isNew ? 0 : null;
      const kind = step(this.judge.slotModel, slot.state, {
        ...QUIET,
        action: move.action,
        creates,
        observed: [observed],
      });
      if (observed === false) this.listener.change?.('unmet', move, slot);
      if (kind) this.#report(kind, move, { slot, latest, any: this.#any });
      if (!slot.state.active[0]) this.#retire('released', move, slot);
    }
  }

  #crossBoundary(move: Move): void {
    const { rules, slotModel } = this.judge;
    this.#precondition = undefined;
    for (const slot of this.#active) {
      const link = linkOf(move, slot.obligation, rules === 'default' ? 'boundary' : rules);
      step(slotModel, slot.state, { ...QUIET, boundary: [link] });
      if (rules === 'condition' || !slot.state.active[0]) this.#retire('ended', move, slot);
      else if (!slot.state.linked?.[0]) this.listener.change?.('unlinked', move, slot);
    }
    if (rules !== 'condition') return;
    // The condition model starts afresh at each scene.
    this.#slots.clear();
    this.#latest.clear();
  }

  #create(move: Move, obligation: Obligation, index: number): { slot: Slot; isNew: boolean } {
    const { rules, slotModel } = this.judge;
    const condition = conditionOf(obligation);
    const created = { move, index, quote: obligation.quote };
    const slot = this.#slots.getOrInsertComputed(obligation.id, () => ({
      number: this.#slots.size,
      state: start(slotModel),
      obligation,
      created,
      isSlowing: true,
    }));
    const isRepeat = this.#active.has(slot) && slot.state.linked?.[0] !== false;
    const wasSlowing = !isRepeat || slot.isSlowing;
    slot.isSlowing = wasSlowing && obligation.kind === 'slow';
    // A stop says more than the slowing before it.
    if (!isRepeat || (wasSlowing && !slot.isSlowing && slot.obligation.kind === 'slow'))
      Object.assign(slot, { obligation, created });
    if (!this.#active.has(slot)) {
      // An idle slot is not stepped, so it hears now the last word on its condition. The model decides if that counts.
      step(slotModel, slot.state, { ...QUIET, observed: [this.#latest.get(condition)?.value ?? null] });
      this.#active.add(slot);
      this.#waiting.getOrInsertComputed(condition, () => new Set()).add(slot);
    }
    this.listener.change?.(isRepeat ? 'repeated' : 'created', move, slot);
    return { slot, isNew: !isRepeat || rules !== 'default' };
  }

  #checkPrecondition(move: Move, index: number): void {
    const model = this.judge.preconditionModel;
    const { action, precondition } = move;
    if (!model || (precondition === null && !this.#precondition)) return;
    const held = (this.#precondition ??= { state: start(model) });
    if (precondition !== null)
      held.latest = { move, index, value: precondition, quote: preconditionOf(move.step)?.quote };
    const kind = step(model, held.state, { ...QUIET, action, precondition });
    if (kind) this.#report(kind, move, { latest: held.latest });
  }

  #retire(change: Change, move: Move, slot: Slot): void {
    this.#active.delete(slot);
    this.#waiting.get(conditionOf(slot.obligation))?.delete(slot);
    this.listener.change?.(change, move, slot);
  }

  #report(...problem: Parameters<Listener['problem']>): void {
    if (++this.#problems > MAX_PROBLEMS)
      throw badInput(`${this.name}: more than the limit of ${grouped(MAX_PROBLEMS)} problems in one scene`);
    this.listener.problem(...problem);
  }
}

const start = (model: Model) => model.initial(ONE_SLOT, 1) as State;

/** Gives the problem that the event raised, if any. */
function step(model: Model, state: State, event: object): ProblemKind | undefined {
  model.step(state, event, 0, ONE_SLOT);
  const kind = state.firstContradiction
    ? 'contradiction'
    : state.firstInsufficient
      ? 'insufficient'
      : undefined;
  state.firstContradiction = state.firstInsufficient = null;
  return kind;
}

export class Judge {
  readonly slotModel: Model;
  readonly preconditionModel: Model | undefined;
  /** The hashes of the models' files. */
  readonly pins: Readonly<Record<string, Pin>>;

  constructor(
    readonly rules: Rules,
    models: Readonly<Record<ModelName, FrozenModel>>,
  ) {
    const slots = models[rules === 'condition' ? rules : 'boundary'];
    const preconditions = rules === 'default' || rules === 'condition' ? models.condition : undefined;
    this.slotModel = slots.model;
    this.preconditionModel = preconditions?.model;
    this.pins = { ...slots.pins, ...preconditions?.pins };
  }

  /** `name` is the case's, for messages. */
  run(found: Case, listener: Listener, name: string): void {
    const run = new Run(this, listener, name);
    movesOf(found).forEach((move, index) => run.advance(move, index));
  }
}
