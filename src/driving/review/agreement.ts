// Fleiss' κ and Gwet's AC1, in the forms that allow missing ratings. With none missing they are the classic ones.
import { badInput } from '../../base/errors.ts';
import type { Settings } from '../../base/options.ts';
import { counted } from '../../base/text.ts';
import { settingsOf } from '../../engine/options.ts';
import { agreementOptions, type AgreementOptions } from '../options.ts';
import { labelKey } from './label-key.ts';
import type { Layout } from './rating-columns.ts';
import { readRatings, type Rating } from './ratings.ts';

export interface QuestionAgreement {
  /** Null where the file names none. */
  readonly question: string | null;
  /** Null where it is undefined; `notes` says why. */
  readonly fleissKappa: number | null;
  readonly gwetAc1: number | null;
  /** The share of pairs of raters who agree, averaged over the items. */
  readonly pairwise: number;
  readonly items: number;
  readonly missing: number;
  /** How many items were not rated alike by all, and which. */
  readonly disputed: number;
  readonly disputedItems: readonly string[];
  readonly categories: Readonly<Record<string, number>>;
  /** Each rater's distribution. */
  readonly raters: Readonly<Record<string, Readonly<Record<string, number>>>>;
  readonly notes: readonly string[];
}

/** Its own figures are those of the first question. */
export interface Agreement extends QuestionAgreement {
  readonly layout: Layout;
  readonly questions: readonly QuestionAgreement[];
  /** The columns and questions that have no figure. */
  readonly skipped: readonly { readonly name: string; readonly cause: string }[];
}

const NO_PAIRS = 'no item has two ratings';

/** How pandas, databases and spreadsheets write an empty cell. "N/A" may be a rater's own answer. */
const NO_RATING = ['', 'nan', '<na>', 'null', '#n/a'];

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

/** Counts, in groups. */
class Counts extends Map<string, Map<string, number>> {
  add(group: string, key: string): void {
    const counts = this.getOrInsertComputed(group, () => new Map());
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
}

function tabulate(ratings: readonly Rating[], missing: ReadonlySet<string>) {
  const [byItem, byRater, totals] = [new Counts(), new Counts(), new Map<string, number>()];
  const spellings = new Map<string, string>();
  const seen = new Set<string>();
  const raterNames = new Map<string, string>();
  let respelt = 0;
  for (const { item, rater: written, label: given, place } of ratings) {
    const rater = raterNames.getOrInsert(labelKey(written), written);
    if (seen.size === seen.add(JSON.stringify([item, rater])).size)
      throw badInput(`${place}: ${rater} rates the item ${item} a second time`);
    const key = labelKey(given);
    if (missing.has(key)) continue;
    const label = spellings.getOrInsert(key, given);
    if (label !== given) respelt++;
    byItem.add(item, label);
    byRater.add(rater, label);
    totals.set(label, (totals.get(label) ?? 0) + 1);
  }
  return { byItem, byRater, totals, respelt };
}

/** The figures for the ratings of one question, unless no item has two. */
function measure(
  ratings: readonly Rating[],
  settings: Settings<typeof agreementOptions>,
  name: string,
): QuestionAgreement | undefined {
  const [{ question }] = ratings;
  const { byItem, byRater, totals, respelt } = tabulate(
    ratings,
    new Set([...NO_RATING, ...settings.missing.map(labelKey)]),
  );
  const categories = settings.categories ?? totals.size;
  if (categories < totals.size)
    throw badInput(`${name} uses ${totals.size} categories, which is more than --categories`);

  const shares = new Map<string, number>();
  const agreements: number[] = [];
  for (const counts of byItem.values()) {
    const raters = sum(counts.values());
    for (const [label, count] of counts)
      shares.set(label, (shares.get(label) ?? 0) + count / raters / byItem.size);
    if (raters > 1)
      agreements.push(
        sum([...counts.values()].map((count) => count * (count - 1))) / (raters * (raters - 1)),
      );
  }
  if (agreements.length === 0) return undefined;
  const pairwise = sum(agreements) / agreements.length;
  const beyond = (chance: number) => (pairwise - chance) / (1 - chance);
  const concentration = sum([...shares.values()].map((share) => share ** 2));

  const missing = byItem.size * byRater.size - sum(totals.values());
  const disputedItems = [...byItem].flatMap(([item, counts]) => (counts.size > 1 ? [item] : []));
  const placeholder = [...totals.keys()].find((label) => /^(n\/?a|#[a-z/0]+[!?]|-|\?)$/i.test(label));
  const notes = [
    totals.size === 1 &&
      `Every rating is in a single category, so κ is undefined${categories === 1 ? ', and so is AC1 unless --categories says how many there could have been' : ''}.`,
    missing > 0 &&
      `${counted(missing, 'rating')} missing. Each item counts with those that it has; with only one, it counts towards chance alone.`,
    respelt > 0 &&
      `${counted(respelt, 'label')} differed from another only in how it is written, and counted as it.`,
    placeholder !== undefined &&
      `"${placeholder}" counted as a category; if it means no rating, name it with --missing.`,
  ].filter((note) => note !== false);
  return {
    question,
    fleissKappa: totals.size > 1 ? beyond(concentration) : null,
    gwetAc1: categories > 1 ? beyond((1 - concentration) / (categories - 1)) : null,
    pairwise,
    items: byItem.size,
    missing,
    disputed: disputedItems.length,
    disputedItems,
    categories: Object.fromEntries(totals),
    raters: Object.fromEntries([...byRater].map(([rater, counts]) => [rater, Object.fromEntries(counts)])),
    notes,
  };
}

/** Measures how far raters agree, on each question. */
export function agreement(options: AgreementOptions): Agreement {
  const settings = settingsOf(agreementOptions, options, 'agreement');
  const { name, layout, ratings, context } = readRatings([settings.file].flat(), settings.layout);
  const groups = Map.groupBy(ratings, ({ question }) => labelKey(question ?? ''));
  const only = settings.question === undefined ? undefined : groups.get(labelKey(settings.question));
  if (settings.question !== undefined && !only) {
    const known = [...groups.values()].flatMap(([{ question }]) => question ?? []);
    throw badInput(
      `${name}: there is no question ${settings.question}; it names ${known.join(', ') || 'none'}`,
    );
  }
  const chosen = only ? [only] : [...groups.values()];
  const questions: QuestionAgreement[] = [];
  const skipped = context.map((name) => ({ name, cause: 'its name is not that of a question' }));
  for (const group of chosen) {
    const question = group[0].question ?? '';
    const figures = measure(group, settings, chosen.length > 1 ? `${name}, question ${question},` : name);
    if (figures) questions.push(figures);
    else skipped.push({ name: question, cause: NO_PAIRS });
  }
  if (questions.length === 0) throw badInput(`${name}: ${NO_PAIRS}, so there is no agreement to measure`);
  return { ...questions[0], layout, questions, skipped };
}
