/** Enough for the column names, labels and findings of a data set. */
const KEPT = 5000;

/** A function that keeps its latest results. */
export function remembering<Result extends object | string>(
  work: (key: string) => Result,
): (key: string) => Result {
  let results = new Map<string, Result>();
  return (key) => {
    let result = results.get(key);
    if (result !== undefined) return result;
    if (results.size === KEPT) results = new Map();
    results.set(key, (result = work(key)));
    return result;
  };
}
