import { badInput } from '../../base/errors.ts';
import type { Parameters } from '../subject/define.ts';
import type { Suite } from './manifest.ts';

const MAX_VARIANTS = 4096;

type Limits = readonly [least: number, most: number];

/** Every combination of the parameters that a suite lets vary, smallest first, within the limits chosen for each. */
export function variantsOf(
  { name, parameters, fuzz }: Suite,
  limitsFor: (parameter: string, declared: Limits) => Limits | undefined,
): Parameters[] {
  let variants = [parameters];
  for (const [key, declared] of Object.entries(fuzz?.parameters ?? {})) {
    const [least, most] = limitsFor(key, declared) ?? [];
    if (least === undefined || most === undefined || !(least <= most)) continue;
    if (variants.length * (most - least + 1) > MAX_VARIANTS)
      throw badInput(`suite ${name} has more than ${MAX_VARIANTS} combinations of parameters`);
    const values = Array.from({ length: most - least + 1 }, (_, index) => least + index);
    variants = variants.flatMap((variant) => values.map((value) => ({ ...variant, [key]: value })));
  }
  return variants;
}
