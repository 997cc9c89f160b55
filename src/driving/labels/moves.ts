// From a case's frames to the events that the models read.
import type { PAPER_RULES } from '../options.ts';
import {
  conditionOf,
  obligationsOf,
  preconditionOf,
  startsScene,
  stepsOf,
  type Case,
  type Event,
  type Obligation,
  type Step,
} from './frames.ts';

/** One event of a model: a step of a frame, or a part of one if the step creates several obligations. */
export interface Move {
  readonly event: Event;
  readonly step: Step;
  /** The step's place in its event, from 0. */
  readonly stepIndex: number;
  readonly action: Step['action'];
  readonly creates: Obligation | undefined;
  readonly evidence: Step['evidence'];
  readonly precondition: boolean | null;
  readonly startsScene: boolean;
}

export type PaperRules = (typeof PAPER_RULES)[number];

export function movesOf({ events }: Case): Move[] {
  const moves: Move[] = [];
  let scene: Event['scene_id'];
  for (const event of events) {
    const first = startsScene(event, scene) ? moves.length : -1;
    scene = event.scene_id ?? scene;
    stepsOf(event).forEach((step, stepIndex) => {
      const created = obligationsOf(step);
      // All of a step's obligations exist by the time that its evidence and its action count.
      for (let part = 0, last = Math.max(created.length - 1, 0); part <= last; part++) {
        moves.push({
          event,
          step,
          stepIndex,
          action: part === last ? step.action : 'WAIT',
          creates: created.at(part),
          evidence: part === last ? step.evidence : [],
          precondition: part === last ? (preconditionOf(step)?.value ?? null) : null,
          startsScene: moves.length === first,
        });
      }
    });
  }
  return moves;
}

/** The moves of each scene. */
export function scenesOf(moves: readonly Move[]): Move[][] {
  const scenes: Move[][] = [[]];
  for (const move of moves) {
    if (move.startsScene) scenes.push([]);
    scenes[scenes.length - 1].push(move);
  }
  return scenes;
}

/** Obligations take slots in order of first creation. */
export function slotsOf(moves: readonly Move[]): Obligation[] {
  const slots = new Map<string, Obligation>();
  for (const { creates } of moves) if (creates) slots.getOrInsert(creates.id, creates);
  return [...slots.values()];
}

export function linkOf({ event: { boundary } }: Move, { id }: Obligation, rules: PaperRules) {
  if (rules === 'reset') return 'ENDED';
  const link = boundary && Object.hasOwn(boundary, id) ? boundary[id] : undefined;
  if (link?.status !== 'VERIFIED') return link?.status ?? 'UNCERTAIN';
  return link.evidence_valid_across_boundary ? 'PERSISTENT' : 'MOMENTARY';
}

function evidenceFor({ evidence }: Move, obligation: Obligation) {
  const condition = conditionOf(obligation);
  return evidence.find(({ condition_id, value }) => condition_id === condition && value !== null);
}

/** A move as an event of either model, for some obligations in their slots. */
export function eventOf(move: Move, slots: readonly Obligation[], rules: PaperRules) {
  const created = move.creates ? slots.findIndex(({ id }) => id === move.creates?.id) : -1;
  return {
    action: move.action,
    creates: created < 0 ? null : created,
    observed: slots.map((obligation) => evidenceFor(move, obligation)?.value ?? null),
    precondition: move.precondition,
    boundary: move.startsScene ? slots.map((obligation) => linkOf(move, obligation, rules)) : null,
  };
}
