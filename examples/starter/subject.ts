import { choice, defineSubject } from 'stepsweep';

// The code under test. Import your own in its place.
class Lockout {
  #failures = 0;

  constructor(private readonly attempts: number) {}

  get locked(): boolean {
    return this.#failures >= this.attempts;
  }

  /** Says whether the user gets in. */
  login(isRight: boolean): boolean {
    if (this.locked) return false;
    this.#failures = isRight ? 0 : this.#failures + 1;
    return isRight;
  }

  unlock(): void {
    this.#failures = 0;
  }
}

type Event = 'right' | 'wrong' | 'unlock';

const isLocked = (logins: readonly Event[], attempts: number) =>
  logins.filter((event) => event === 'wrong').length >= attempts;

export default defineSubject({
  name: 'lockout',
  parameters: { attempts: 3 },
  // Every event is tried at every position.
  events: choice('right', 'wrong', 'unlock'),
  model: {
    initial: ({ attempts }) => new Lockout(attempts),
    apply: (lockout, event) => (event === 'unlock' ? lockout.unlock() : lockout.login(event === 'right')),
    observe: (lockout) => ({ locked: lockout.locked }),
  },
  // The same rule in the simplest way that you can write it. Its outputs and observations must be the model's.
  reference: {
    initial: (): Event[] => [],
    apply(logins, event, _index, { attempts }) {
      const isAdmitted = event === 'right' && !isLocked(logins, attempts);
      if (isAdmitted || event === 'unlock') logins.length = 0;
      else if (!isLocked(logins, attempts)) logins.push(event);
      return event === 'unlock' ? undefined : isAdmitted;
    },
    observe: (logins, { attempts }) => ({ locked: isLocked(logins, attempts) }),
  },
  length: 8,
});
