// Code that can tell where in a sequence it is behaves differently in equal states of different depths.
import { hiddenOf } from '../heap/hidden.ts';
import { rulesOf, type Subject } from './contract.ts';

/** A function whose source is not known is taken to read all its arguments. */
export function reads(callable: unknown, argument: number): boolean {
  if (typeof callable !== 'function') return false;
  const hidden = hiddenOf(callable);
  const { unreadArguments } = hidden?.site.functions.at(hidden.member) ?? {};
  return unreadArguments === undefined || (unreadArguments & (1 << argument)) === 0;
}

const machinesOf = ({ model, specification }: Subject) =>
  Object.entries({
    model: model.definition.machine,
    reference: specification.definition.machine,
    oracle: specification.definition.oracle?.monitor,
  });

/** The name of a function that reads the index of its event, if one does. */
export function positionReaderIn(subject: Subject): string | undefined {
  if (reads(subject.specification.definition.events, 1)) return 'events';
  const steps = machinesOf(subject).flatMap(([side, machine]) =>
    (['step', 'apply'] as const).filter((name) => reads(machine?.[name], 2)).map((name) => `${side}.${name}`),
  );
  return steps.at(0) ?? rulesOf(subject).find(({ monitor }) => monitor.readsIndex)?.field;
}

/** The name of a function that reads the bound, so that a result for one bound says nothing of another. */
export const boundReaderIn = (subject: Subject) =>
  machinesOf(subject)
    .flatMap(([side, machine]) => (reads(machine?.initial, 1) ? `${side}.initial` : []))
    .at(0);
