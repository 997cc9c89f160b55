// Formulas as the engine meets them. Each side of a subject has its own copy of the library, so they are known by their shape.
import type { Monitor, Part } from '../../formula/formula.ts';
import { badInput } from '../../base/errors.ts';
import type { StateMachine } from './contract.ts';
import type { Parameters } from './define.ts';

export const isFormula = (value: unknown): value is Part =>
  typeof (value as Partial<Part> | null | undefined)?.monitor === 'function';

/** What a file or an oracle gives as `formula`, which may be a function of the parameters, as a state machine. */
export function machineOf(given: unknown, parameters: Parameters, file: string): StateMachine {
  const formula =
    typeof given === 'function' ? (given as (parameters: Parameters) => unknown)(parameters) : given;
  if (!isFormula(formula))
    throw badInput(`${file}: formula must be a formula, or a function of the parameters that gives one`);
  return Object.freeze(formula.machine()) as StateMachine;
}

const LONGEST_LABEL = 60;

function labelOf({ label, operands, isNamed }: Part, depth = 0): string {
  if (typeof label === 'function')
    return (
      label.name ||
      String(label)
        .replace(/^[^]*?=>\s*/, '')
        .replace(/\s+/g, ' ')
    );
  if (isNamed) return label;
  return `${label}(${
    depth > 2
      ? '…'
      : operands
          .slice(0, 4)
          .map((operand) => labelOf(operand, depth + 1))
          .join(', ')
  }${operands.length > 4 ? ', …' : ''})`;
}

/** The values that a monitor gave, each under the words of its part. A part that has a name is shown only by that. */
export function partsShown(
  { parts }: Monitor,
  values: readonly unknown[],
): [label: string, value: unknown][] {
  const renamed = new Set(parts.flatMap(({ isNamed, operands }) => (isNamed ? operands : [])));
  const seen = new Set<unknown>();
  return parts.flatMap((part, place) => {
    const identity = typeof part.label === 'function' ? part.label : part;
    if (renamed.has(part) || seen.size === seen.add(identity).size) return [];
    const label = labelOf(part);
    return [[label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label, values[place]]];
  });
}
