// Three clients share one resource. `enabled` keeps each to the protocol, which rules out nearly every sequence.
import { choice, defineSubject, range, record } from 'stepsweep';

const NOBODY = -1;

export default defineSubject({
  events: record({ op: choice('request', 'release', 'cancel'), client: range(0, 2) }),
  model: {
    initial: () => ({ owner: NOBODY, waiting: [] as number[] }),
    step(arbiter, { op, client }) {
      if (op === 'request') arbiter.waiting.push(client);
      if (op === 'cancel') arbiter.waiting.splice(arbiter.waiting.indexOf(client), 1);
      if (op === 'release' || arbiter.owner === NOBODY) arbiter.owner = arbiter.waiting.shift() ?? NOBODY;
    },
  },
  enabled({ owner, waiting }, { op, client }) {
    if (op === 'request') return owner !== client && !waiting.includes(client);
    return op === 'release' ? owner === client : waiting.includes(client);
  },
  invariants: {
    'nobody waits for a free resource': ({ owner, waiting }) => owner !== NOBODY || waiting.length === 0,
    'the owner is not waiting': ({ owner, waiting }) => !waiting.includes(owner),
  },
  length: 9,
});
