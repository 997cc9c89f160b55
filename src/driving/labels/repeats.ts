/** Enough for the sentences of a data set that repeats itself. */
const MOST_KEPT = 5000;
/** So few that they die young. */
const MOST_RECENT = 64;

/**
 * A function of a sentence that keeps its latest results, and those of sentences that come again. Keeping every
 * result for a while would move each to the old generation, where collecting it costs more than making it did.
 */
export function rememberingRepeats<Result extends object>(
  work: (text: string) => Result,
): (text: string) => Result {
  let recent = new Map<string, Result>();
  /** Undefined for a sentence that has come once. */
  const kept = new Map<string, Result | undefined>();
  return (text) => {
    const known = recent.get(text) ?? kept.get(text);
    if (known) return known;
    const result = work(text);
    // Not `clear`: a cleared table points to the next, so one that has grown old would keep all later ones alive.
    if (recent.size === MOST_RECENT) recent = new Map();
    if (kept.size === MOST_KEPT) kept.clear();
    recent.set(text, result);
    kept.set(text, kept.has(text) ? result : undefined);
    return result;
  };
}
