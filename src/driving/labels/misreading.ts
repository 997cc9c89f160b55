// Guesses why sentences were not understood, so that a message can say what to do.
import { counted, grouped } from '../../base/text.ts';

const COMMON_ENGLISH = /\b(the|is|are|and|of|to|for|with|it|this|that|on|at|as|by|from|ahead)\b/i;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]/u;

/** Each text counts for the first that fits it. */
const CAUSES: readonly { readonly fits: (text: string) => boolean; readonly advice: string }[] = [
  {
    fits: (text) => /^([[{(<"'`*#|]|b['"]|\w+[:=(]\W)/.test(text) && /\p{L} \p{L}/u.test(text),
    advice: 'a wrapper round the text, such as markup or a label; leave only the sentence',
  },
  {
    fits: (text) => !OTHER_SCRIPT.test(text) && !/\p{L},? \p{L}/u.test(text),
    advice: 'the wrong column, since these are no sentences; name the right one with --text-column',
  },
  {
    fits: (text) => OTHER_SCRIPT.test(text) || !COMMON_ENGLISH.test(text),
    advice: 'another language; only English is read, so translate them or write frames',
  },
  {
    fits: () => true,
    advice:
      'the wrong column, or wording that names no action of the car; name another with --text-column, or write frames',
  },
];

const MOST_QUOTED = 80;

/** The commonest cause among some texts, of which there must be one, with an example of it. */
export function likelyCause(texts: readonly string[]): string {
  const openings = texts.map((text) => text.slice(0, MOST_QUOTED));
  const causes = openings.map((text) => CAUSES.find(({ fits }) => fits(text)));
  const [{ cause }] = CAUSES.map((cause) => ({
    cause,
    count: causes.filter((other) => other === cause).length,
  })).sort((a, b) => b.count - a.count);
  return `One is ${JSON.stringify(openings[causes.indexOf(cause)])}. The likely cause is ${cause.advice}`;
}

/** The error, if any, for a source of which more than half of the sentences were `lost`. */
export const mostlyMisread = (source: string, lost: readonly string[], sentences: number): string[] =>
  lost.length > sentences / 2
    ? [
        `${source}: ${grouped(lost.length)} of ${counted(sentences, 'sentence')} were not understood. ${likelyCause(lost)}`,
      ]
    : [];
