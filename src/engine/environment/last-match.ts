// RegExp.$1 and its like belong to the whole thread, so they cannot be kept from one call of a subject to the next.
// Each call begins with a match of our own, and code that reads that match wanted an earlier call's.
import { getterOf, replacingGetter, type Replacement } from './replacement.ts';
import { running } from './running.ts';

const STATICS = /^(\$.|input|lastMatch|lastParen|(left|right)Context)$/;
const STALE = 'stepsweep: no match in this call';

export const mayReadLastMatch = (code: string) =>
  code.includes('RegExp') &&
  /\.\$[\d_]|RegExp(\[|\.input)|lastMatch|lastParen|(left|right)Context/.test(code);

export const forgetLastMatch = () => /^/.test(STALE);

export function lastMatchReplacements(): Replacement[] {
  const input = getterOf(RegExp, 'input');
  return Object.getOwnPropertyNames(RegExp)
    .filter((key) => STATICS.test(key))
    .map((key) =>
      replacingGetter(RegExp, key, (_, get) => {
        if (running.tenant && input() === STALE) running.tenant.staleRead ??= `RegExp.${key}`;
        return get();
      }),
    );
}
