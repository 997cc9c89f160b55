import { remembering } from '../../base/memo.ts';

const parsed = remembering((json) => JSON.parse(json) as object);

/** An equal piece of JSON data, shared with its recent equals. A million rollouts have few distinct findings. */
export const interned = <Data extends object>(data: Data) => parsed(JSON.stringify(data)) as Data;
