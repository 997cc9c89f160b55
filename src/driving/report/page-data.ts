// What the page is given. This file is shared with the browser's code, so it imports nothing.

export interface PageEvent {
  readonly id: string;
  readonly seconds?: number;
  readonly actions: readonly string[];
  readonly pieces: readonly (readonly [words: string, role?: string])[];
  /** Short remarks, such as a failed quality check. */
  readonly notes?: readonly string[];
}

/** The problems of one obligation that have the same reason and evidence. */
export interface PageProblem {
  readonly kind: string;
  readonly title: string;
  readonly events: string[];
  readonly phrases: readonly (readonly [label: string, role: string, event: string, quote: string])[];
}

export interface PageLane {
  readonly obligation: string | null;
  readonly target: string | null;
  readonly marks: readonly (readonly [event: number, what: string])[];
}

export interface PagePlot {
  /** Seconds, and metres a second. */
  readonly points: readonly (readonly [number, number])[];
  readonly events: readonly {
    readonly id: string;
    readonly seconds: number;
    readonly reaction: string;
    readonly onset?: number;
  }[];
}

export interface PageScene {
  readonly id: string;
  /** The filters that it passes. The first is its badge. */
  readonly tags: readonly string[];
  readonly notes: readonly string[];
  readonly events: readonly PageEvent[];
  readonly problems: readonly PageProblem[];
  readonly lanes: readonly PageLane[];
  readonly plot?: PagePlot;
}

export interface PageData {
  readonly title: string;
  readonly notes: readonly string[];
  readonly errors: readonly string[];
  readonly filters: readonly { readonly tag: string; readonly label: string }[];
  /** What to do about each kind of problem. */
  readonly review: Readonly<Record<string, string>>;
  readonly footer: readonly string[];
  readonly scenes: readonly PageScene[];
}
