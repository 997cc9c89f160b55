// The ways to make a history smaller. Each gives a lower rank, so shrinking always ends.
import {
  assemble,
  indexIn,
  partsOf,
  type ArrayDomain,
  type Domain,
  type RecordDomain,
} from '../domain/domain.ts';
import { rankOf, unrank } from '../domain/rank.ts';
import type { History } from '../domain/space.ts';

function valuesIn(domain: RecordDomain | ArrayDomain, value: unknown): unknown[] {
  const keys = domain.kind === 'record' ? Object.keys(domain.fields) : [...partsOf(domain).keys()];
  return keys.map((key) => (value as Record<string | number, unknown>)[key]);
}

/** A value of a domain, each part taken from the first of the sources in which it is valid and not the simplest. */
function blend(domain: Domain, sources: readonly unknown[]): unknown {
  if (domain.kind === 'choice' || domain.kind === 'union') {
    return unrank(domain, sources.map((source) => rankOf(domain, source)).find(Boolean) ?? 0n);
  }
  const values = sources.map((source) => valuesIn(domain, source));
  return assemble(
    domain,
    partsOf(domain).map((part, index) =>
      blend(
        part,
        values.map((parts) => parts[index]),
      ),
    ),
  );
}

function* simplerValues(domain: Domain, value: unknown): Generator {
  if (domain.kind === 'choice') {
    const index = indexIn(domain, value);
    const tried = index <= 8 ? new Array<number>(index).keys() : [0, index >> 1, index - 1];
    for (const earlier of tried) yield domain.values[earlier];
  } else if (domain.kind === 'union') {
    const taken = domain.options.findIndex((option) => rankOf(option, value) !== undefined);
    for (const option of domain.options.slice(0, taken)) yield blend(option, [value]);
    yield* simplerValues(domain.options[taken], value);
  } else {
    const values = valuesIn(domain, value);
    for (const [index, part] of partsOf(domain).entries()) {
      for (const simpler of simplerValues(part, values[index]))
        yield assemble(domain, values.with(index, simpler));
    }
  }
}

export function* smallerHistories(alphabets: readonly Domain[], history: History): Generator<History> {
  // An event that moves may land where a part of it is not allowed.
  const fitted = (events: History) =>
    events.map((event, at) => (event === history[at] ? event : blend(alphabets[at], [event])));
  const { length } = history;

  for (let span = length >> 1; span > 0; span >>= 1) {
    for (let start = length - span; start >= 0; start -= span) yield fitted(history.toSpliced(start, span));
  }
  for (const [at, event] of history.entries()) {
    for (const simpler of simplerValues(alphabets[at], event)) yield history.with(at, simpler);
  }
  // Two events that each do a part of what is needed may be able to do it as one.
  for (let at = 1; at < length; at++) {
    const pair = [history[at], history[at - 1]];
    for (const sources of [pair, pair.toReversed()])
      yield fitted(history.toSpliced(at - 1, 2, blend(alphabets[at - 1], sources)));
  }
}
