import { describeThrown } from '../../base/errors.ts';
import type { Comparison, Outcome } from '../results/outcome.ts';
import { encode } from '../results/values.ts';
import { OBSERVATION, OUTPUT, rulesOf, type Fields } from '../subject/contract.ts';
import { partsShown } from '../subject/formulas.ts';
import type { Execution } from './execution.ts';

function encoded(values: Fields, fields: readonly string[]): Fields {
  const copy: Record<string, unknown> = {};
  for (const field of fields) {
    try {
      copy[field] = encode(values[field]);
    } catch (error) {
      copy[field] = { $: 'unreadable', value: describeThrown(error) };
    }
  }
  return copy;
}

/** The values behind the outcome that an execution has just reached. They are copied, because its states will change. */
export function comparisonOf(execution: Execution, outcome: Outcome): Comparison {
  if (outcome.kind === 'excluded') return { excluded: true };
  if (outcome.kind === 'error') return { error: { in: outcome.party, message: outcome.message } };
  const { subject, model, reference, invariants, ruleValues, oracleAnswer, comparer } = execution;
  const late = comparer.lateFieldsOf(oracleAnswer);
  const ofOracle = [...subject.oracleFields, ...late];
  const own = subject.fields.filter((field) => !ofOracle.includes(field));
  const shown: Record<string, unknown> = {
    [OUTPUT]: model.output,
    [OBSERVATION]: model.observation,
    ...invariants,
  };
  const rules = rulesOf(subject).map(({ field, monitor }) => {
    shown[field] = ruleValues[field].at(-1);
    const parts = partsShown(monitor, ruleValues[field]);
    return [
      field,
      parts.map(([label, value]) => [label, encoded({ value }, ['value']).value] as const),
    ] as const;
  });
  const uncompared = [
    ...(model.machine.apply && !own.includes(OUTPUT) ? [OUTPUT] : []),
    ...(!reference && ofOracle.length === 0 ? [OBSERVATION] : []),
  ];
  return {
    model: { ...encoded(shown, own), ...encoded(model.observation as Fields, ofOracle) },
    oracle: encoded(execution.expected(), [...own, ...ofOracle]),
    fields: outcome.differing,
    ...(rules.length > 0 && { parts: Object.fromEntries(rules) }),
    ...(uncompared.length > 0 && { uncompared: encoded(shown, uncompared) }),
  };
}
