// How the page sorts scenes into kinds, and its words for each.
import type { PageFilterKind } from './page-data.ts';

export const TEXT_KIND = {
  name: 'text',
  title: 'Text',
  labels: {
    contradiction: 'went while still unmet',
    insufficient: 'went with no word of release',
    unexpected: 'not as expected',
    unjudged: 'no verdict',
    unread: 'a sentence not understood',
    slowing: 'slowed, later sped up',
    consistent: 'text consistent',
  },
} satisfies PageFilterKind;

export const MOTION_KIND = {
  name: 'motion',
  title: 'Motion',
  labels: {
    mismatch: 'did not do as it said',
    disagreement: 'rollouts disagree',
    missed: 'no reaction in time',
    'no-data': 'motion data lacking',
    unknown: 'could not be told',
    aligned: 'did as it said',
  },
} satisfies PageFilterKind;

export type Tag = keyof typeof TEXT_KIND.labels | keyof typeof MOTION_KIND.labels;

export const LABELS: Readonly<Record<Tag, string>> = { ...TEXT_KIND.labels, ...MOTION_KIND.labels };

export const WORST_FIRST: readonly Tag[] = [
  'mismatch',
  'contradiction',
  'unexpected',
  'disagreement',
  'missed',
  'insufficient',
  'unjudged',
  'no-data',
  'unread',
  'unknown',
  'slowing',
  'aligned',
  'consistent',
];

export const QUESTIONS: Partial<Record<Tag, string>> = {
  contradiction: 'Did the car really go while what it waited for was still unmet?',
  insufficient: 'Is it true that no sentence says this had cleared? News of another target releases nothing.',
  mismatch: 'Does the motion really differ from what the sentence says?',
  missed: 'Should the speed really have changed by the deadline?',
  disagreement: 'Are these rollouts really of two minds?',
};
