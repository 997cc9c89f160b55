// A model's sentence as its scripts log it: in a list, printed by Python, between special tokens or in Markdown.

/** One token of a printed list, tuple or numpy array. Only strings and None are values. */
const PRINTED =
  /\s*(?:[bu]?'([^'\\]*(?:\\.[^'\\]*)*)'|[bu]?"([^"\\]*(?:\\.[^"\\]*)*)"|(None|null|nan)\b|dtype=[^)]*|shape=\([\d, ]*\)|(?:(?:np|numpy)\.)?(?:array|str_|list)\(|[[\](),])/gsy;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(000[\da-f]{5})|([nrt])|(['"\\/]))/gi;

const unescaped = (literal: string) =>
  literal.replace(ESCAPE, (...[, byte, unit, point, space, mark]: (string | undefined)[]) =>
    space ? ' ' : (mark ?? String.fromCodePoint(parseInt(byte ?? unit ?? point ?? '', 16))),
  );

/** The strings in a text that is nothing but a printed value. */
function printedIn(text: string): string[] | undefined {
  const tokens = [...text.matchAll(PRINTED)];
  if (tokens.reduce((length, [token]) => length + token.length, 0) < text.length) return undefined;
  const values = tokens.flatMap((token) => {
    const literal = token.at(1) ?? token.at(2);
    return literal === undefined ? (token.at(3) ? [''] : []) : [unescaped(literal)];
  });
  return values.length <= 1 || /[\])]$/.test(text) ? values : undefined;
}

const SPECIAL_TOKEN = /<\|[^|<>]*\|>|<\/?(?:s|pad|bos|eos|think|cot)>/gi;

/** What comes before the reasoning is the prompt, and what comes after it is the action. */
const withoutTokens = (text: string) =>
  (text.split('<|cot_start|>').at(-1) ?? '').split('<|cot_end|>')[0].replace(SPECIAL_TOKEN, ' ');

const BULLET = /^[ \t]*(?:[-*+•>]|#{1,6}|\d{1,2}[.)])[ \t]+/gm;
const EMPHASIS =
  /(?<![\p{L}\p{N}*_`])(\*{1,3}|_{1,3}|`{1,3})(?![\s*_`])([^\n]{1,1000}?)(?<!\s)\1(?![\p{L}\p{N}])/gu;
// eslint-disable-next-line no-control-regex -- a terminal's colours begin with the escape character
const STYLE = /\u001b\[[\d;]*m|<\/?(?:b|i|u|em|strong|p)>/gi;
const FENCE = /^```\w*\n|\n```$/g;
const withoutMarkup = (text: string) =>
  text.replace(STYLE, '').replace(FENCE, '').replace(BULLET, '').replace(EMPHASIS, '$2');

/** Quotes that Python did not write, so that an apostrophe inside is bare, or a list that a log cut short. */
const withoutQuotes = (text: string) =>
  (/^['‘](.*)['’]\.?$/s.exec(text) ??
    /^["“„]([^"“”]*)["”“]\.?$/.exec(text) ??
    /^\[+['"]((?:(?!['"],? +['"]).)*?)(?:['"]\]+)?$/s.exec(text))?.[1] ?? text;

/** Most sentences are bare, and have none of these. */
const MARKED = /^(?:[^\p{L}]|[bu]['"]|(?:np|numpy)\.|(?:array|list)\(|(?:None|null|nan)$)|[<*_`\p{Cc}]/u;
/** The commonest logged form, which needs no tokens. */
const ONE_PRINTED = /^\['([^'\\]*)'\]$/;
const MAX_LAYERS = 8;

function unwrap(logged: string, layers: number): string[] {
  const text = logged.trim();
  if (layers === MAX_LAYERS || !MARKED.test(text)) return [text];
  const inner = ONE_PRINTED.exec(text)?.slice(1) ??
    printedIn(text) ?? [withoutQuotes(withoutMarkup(withoutTokens(text)))];
  return inner[0] === text ? inner : inner.flatMap((part) => unwrap(part, layers + 1));
}

/** The bare sentences in a value, unless it is not text. A missing one is '', so that the rest keep their places. */
export function sentencesIn(value: unknown): string[] | undefined {
  if (typeof value === 'string') return unwrap(value, 0);
  const parts = [value].flat(MAX_LAYERS).map((part) => (Number.isNaN(part) ? '' : (part ?? '')));
  return parts.every((part) => typeof part === 'string')
    ? parts.flatMap((part) => unwrap(part, 0))
    : undefined;
}
