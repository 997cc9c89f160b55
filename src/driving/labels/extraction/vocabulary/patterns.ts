// Patterns are written over text that `fold` has put in lower case, with a space for any white space.

/** A list of alternatives, separated by a comma and a space. */
export const anyOf = (alternatives: string) =>
  `(?:${alternatives
    .trim()
    .split(/\s*,\s+/)
    .join('|')})`;

export const pattern = (source: string, flags?: string) => new RegExp(source.replaceAll(' ', '\\s+'), flags);

/** Finds any of some phrases, as whole words. */
export const phrases = (alternatives: string) => pattern(`\\b${anyOf(alternatives)}\\b`);

export const wordSet = (words: string) => new Set(words.trim().split(/\s+/));

/** Lower case, with one kind of apostrophe and dash, and no hyphens. Every character keeps its place. */
export function fold(text: string): string {
  if (/^[ -,.-~]*$/.test(text)) return text.toLowerCase();
  return text
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    .replace(/[’‘`]/g, "'")
    .replace(/(?<=\w)[-\u00ad\u2010-\u2013](?=\w)|[\u200b\u2060]/g, ' ')
    .replace(/[-\u2010-\u2013→]/g, '—');
}

/** Tries a sticky pattern at one place. */
export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}
