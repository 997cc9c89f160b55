// What the page is given. This file is shared with the browser's code, so it imports only types.
import type { Plot } from '../motion/plot.ts';

export type PagePlot = Plot;
export type PagePoint = readonly [number, number];

export interface PageEvent {
  readonly id: string;
  /** On the clock that the scene's plots use too. */
  readonly seconds?: number;
  /** What it was read as, such as "stop". */
  readonly reading: string;
  readonly pieces: readonly (readonly [words: string, role?: string])[];
  /** Its worst tag, if it is not plain. */
  readonly tone?: string;
  /** Short remarks, such as what the car did. */
  readonly notes?: readonly string[];
  /** When the reaction was timed from and due by, and when it came. */
  readonly reaction?: { readonly from: number; readonly deadline: number; readonly onset?: number };
}

export interface PageFinding {
  /** A flag has an id, under which reviewers judge it. A note has none. */
  readonly id?: string;
  readonly tag: string;
  readonly title: string;
  readonly phrases: readonly (readonly [label: string, role: string, event: string, quote: string])[];
}

export interface PageObligation {
  readonly name: string;
  readonly marks: readonly (readonly [event: number, what: string])[];
}

export interface PageScene {
  readonly id: string;
  /** The filters that it passes, worst first. */
  readonly tags: readonly string[];
  readonly notes: readonly string[];
  readonly events: readonly PageEvent[];
  readonly findings: readonly PageFinding[];
  readonly obligations: readonly PageObligation[];
  readonly plot?: PagePlot;
}

/** Filters of one kind widen the list, and those of different kinds narrow it. */
export interface PageFilterKind {
  readonly name: string;
  readonly title: string;
  /** The label of each tag. */
  readonly labels: Readonly<Record<string, string>>;
}

export interface PageData {
  readonly title: string;
  /** Of the flags, so that decisions are kept apart from those on any other report. */
  readonly digest: string;
  readonly notes: readonly string[];
  /** What the page lacks: bad input, and scenes for which there was no room. */
  readonly omissions: readonly string[];
  readonly kinds: readonly PageFilterKind[];
  /** What to ask oneself about the findings with each tag. */
  readonly questions: Readonly<Record<string, string>>;
  readonly footer: readonly string[];
  readonly scenes: readonly PageScene[];
}
