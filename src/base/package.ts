import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that ships with stepsweep. */
export const packaged = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const { version, engines } = JSON.parse(readFileSync(packaged('package.json'), 'utf8')) as {
  version: string;
  engines: { node: `>=${number}` };
};

export const VERSION = version;
export const OLDEST_NODE = Number(engines.node.slice('>='.length));
