import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { packaged } from '../../src/base/package.ts';
import { packagedText } from './project.ts';

export const PAGES = [
  'README.md',
  ...readdirSync(packaged('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

/** A block's `name` is the word after its language. */
export const blocksOn = (page) =>
  [...packagedText(page).matchAll(/^```(\w+) ?(.*)\n([^]*?)^```/gm)].map(([, language, name, text]) => ({
    language,
    name,
    text,
  }));

/** A line that is only "…" stands for any lines. */
export function expectExcerpt(output, excerpt) {
  for (const part of excerpt.split(/^…\n/m)) expect(output).toContain(part);
}
