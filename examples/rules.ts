// A lock that is held to two rules, with no reference and no monitor written into it. It breaks the second.
import { choice, defineSubject } from 'stepsweep';
import { implies, named, not, previously, since } from 'stepsweep/formula';

export default defineSubject({
  events: choice('request', 'cancel', 'release', 'tick'),
  model: {
    initial: () => ({ isWaiting: false, isHeld: false }),
    apply(lock, event) {
      if (event === 'request') lock.isWaiting = true;
      if (event === 'cancel' && !lock.isHeld) lock.isWaiting = false;
      if (event === 'release') lock.isHeld = false;
      if (event !== 'tick' || !lock.isWaiting || lock.isHeld) return 'nothing';
      [lock.isWaiting, lock.isHeld] = [false, true];
      return 'grant';
    },
  },
  rules: {
    'a held lock is not granted': implies(
      ({ output }) => output === 'grant',
      not(previously(({ observation }: { observation: { isHeld: boolean } }) => observation.isHeld)),
    ),
    'every grant follows a request that stands': implies(
      ({ output }) => output === 'grant',
      named(
        'requested',
        since(
          ({ event }) => event !== 'cancel',
          ({ event }) => event === 'request',
        ),
      ),
    ),
  },
});
