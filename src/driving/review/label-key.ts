import { remembering } from '../../base/memo.ts';

const plain = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\0\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\p{L})[.。]$/u, '')
    .replace(/^\u2212/, '-')
    .replace(/^(-?\d+),(\d{1,2})$/, '$1.$2')
    .replace(/^-?\d(\.\d+)?e[-+]\d\d$/, (number) => String(Number(number)))
    .replace(/^(-?\d+)\.0+$/, '$1');

/** Letter case, width, spacing, a full stop and the way that a spreadsheet writes a number do not make another label. */
export const labelKey = remembering(plain);
