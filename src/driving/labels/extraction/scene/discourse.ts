// What "it", "he", "they" and "the car" stand for, as a scene goes on.
import { isPlainCar } from '../sentence/ego.ts';
import type { Mention } from '../sentence/mentions.ts';
import type { Pronoun } from '../sentence/statements.ts';
import type { Remark } from '../sentence/steps.ts';
import type { OpenObligation } from './obligations.ts';

const PEOPLE = ['pedestrian', 'worker', 'rider', 'animal', 'unknown'];

/** Where "the car" is the ego vehicle it is no news of a target, and "the other car" is just the one that is not. */
const besideEgo = (mentions: readonly Mention[], link: Remark['link']) =>
  mentions
    .filter((mention) => !isPlainCar(mention) || link === 'reason' || link === 'trigger')
    .map((mention) => {
      const { order, ...traits } = mention.traits;
      return order && /^other\s+(?:car|vehicle)$/.test(mention.words) ? { ...mention, traits } : mention;
    });

export class Discourse {
  /** Whether the scene has called the ego vehicle "the car" as it stopped for something. */
  carIsEgo = false;
  /** What a pronoun would mean now. */
  antecedents: readonly Mention[] = [];

  /** What a remark is about. Whatever it names becomes the antecedent. */
  subjectsOf({ subjects, link }: Remark, open: readonly OpenObligation[]): readonly Mention[] {
    if (typeof subjects === 'string') return this.#resolve(subjects, open);
    const named = this.carIsEgo ? besideEgo(subjects, link) : subjects;
    const others = named.filter(({ family }) => family !== 'scenery' && family !== 'path');
    if (others.length > 0) this.antecedents = others;
    return named;
  }

  #resolve(pronoun: Pronoun, open: readonly OpenObligation[]): readonly Mention[] {
    if (pronoun === 'they') return this.antecedents;
    const fitting = this.antecedents.filter(({ family }) =>
      pronoun === 'person' ? PEOPLE.includes(family) : family !== 'pedestrian' && family !== 'worker',
    );
    if (fitting.length === 1) return fitting;
    // In "a worker pulls at the branch, but it is still there", it is what the car waits for.
    return pronoun === 'it' && fitting.length === 0 && open.length === 1 ? [open[0].target] : [];
  }
}
