// From what users write to the two sides of the contract.
import * as v from 'valibot';
import { badInput } from '../../base/errors.ts';
import { validate } from '../../base/json.ts';
import type { Part } from '../../formula/formula.ts';
import { isDomain } from '../domain/domain.ts';
import { lengthSchema, parametersSchema, type Suite } from '../manifest/manifest.ts';
import type { Fields, HistoryOracle, ModelSide, SpecificationSide, StateMachine } from './contract.ts';
import type { Parameters } from './define.ts';
import { isFormula, machineOf } from './formulas.ts';

const callable = v.function('must be a function');
const mustBeObject = (keys: string) => `must be an object with ${keys}`;

const machineSchema = v.pipe(
  v.strictObject(
    {
      initial: callable,
      step: v.optional(callable),
      apply: v.optional(callable),
      observe: v.optional(callable),
    },
    mustBeObject('initial, and step or apply'),
  ),
  v.check(
    ({ step, apply }) => !step || !apply,
    'has both step and apply. Keep step if it returns the next state, or apply if it returns an output',
  ),
  v.check(({ step, apply }) => Boolean(step ?? apply), 'needs step or apply'),
);

const definitionSchema = v.pipe(
  v.strictObject(
    {
      name: v.optional(v.pipe(v.string(), v.nonEmpty('must not be empty'))),
      parameters: v.optional(parametersSchema, {}),
      length: v.optional(lengthSchema),
      events: v.custom<SpecificationSide['events']>(
        (events) => isDomain(events) || typeof events === 'function',
        'must be a domain, such as choice(…), or a function that gives one',
      ),
      model: machineSchema,
      reference: v.optional(machineSchema),
      oracle: v.optional(
        v.strictObject(
          {
            expected: v.optional(callable),
            formula: v.optional(v.unknown()),
            label: v.optional(callable),
            labels: v.optional(v.unknown()),
          },
          mustBeObject('expected or formula'),
        ),
      ),
      invariants: v.optional(v.record(v.string(), callable), {}),
      rules: v.optional(
        v.record(v.string(), v.custom<Part>(isFormula, 'must be a formula from stepsweep/formula')),
        {},
      ),
      enabled: v.optional(callable),
      ignore: v.optional(v.array(v.string())),
    },
    'must be a subject, as in export default defineSubject({…})',
  ),
  v.check(
    ({ reference, oracle, invariants, rules }) =>
      Boolean(reference ?? oracle) || Object.keys({ ...invariants, ...rules }).length > 0,
    'the subject has nothing to check: give it a reference, an oracle, invariants or rules',
  ),
  v.check(
    ({ reference, oracle }) => !reference || !oracle?.formula,
    'has both a reference and a formula as its oracle. Give the formula as a rule',
  ),
);

function oracleOf(
  { expected, formula, label, labels = [] }: Fields,
  file: string,
  parameters: Parameters,
): HistoryOracle {
  if ((expected === undefined) === (formula === undefined))
    throw badInput(`${file}: an oracle needs either expected or formula`);
  const isList = Array.isArray(labels) && labels.every((item) => typeof item === 'string');
  if (!isList || new Set(labels).size < labels.length || labels.length > 0 !== (label !== undefined))
    throw badInput(
      `${file}: to tally, give both label() and labels, a list of the distinct strings it returns`,
    );
  return Object.freeze({
    expected,
    monitor: expected ? undefined : machineOf(formula, parameters, file),
    label,
    labels: [...labels],
  }) as HistoryOracle;
}

/** `source` names the subject in messages. `parameters` are those of the run, once they are known. */
export function fromDefinition(definition: unknown, source: string, parameters?: Parameters) {
  const { events, model, reference, oracle, invariants, rules, enabled, ignore, ...settings } = validate(
    definitionSchema,
    definition ?? null,
    source,
  );
  const modelSide: ModelSide = {
    machine: Object.freeze(model),
    invariants,
    rules: Object.fromEntries(Object.entries(rules).map(([name, formula]) => [name, formula.monitor()])),
    enabled: reference ? undefined : enabled,
  };
  const specification: SpecificationSide = {
    events,
    machine: reference && Object.freeze(reference),
    oracle: oracle && oracleOf(oracle, source, parameters ?? settings.parameters),
    enabled: reference && enabled,
    ignore: ignore?.length ? ignore : undefined,
  };
  return { ...settings, model: modelSide, specification };
}

/** A model with nothing that looks at its state. */
export const alone = (machine: StateMachine): ModelSide => ({ machine, invariants: {}, rules: {} });

function functionsOf(
  exports: Fields,
  file: string | undefined,
  required: string[],
  optional: string[] = [],
): Fields {
  for (const name of [...required, ...optional.filter((name) => name in exports)]) {
    if (typeof exports[name] !== 'function')
      throw badInput(`${file ?? ''}: must export a function named ${name}`);
  }
  return exports;
}

/** A file that is an oracle's formula can be a model too, so that it can be held to another oracle. */
export function fromModelModule(exports: Fields, file: string, parameters: Parameters): ModelSide {
  if ('formula' in exports && !('step' in exports))
    return alone(machineOf(exports.formula, parameters, file));
  const { initial, step, observe } = functionsOf(exports, file, ['initial', 'step'], ['observe']);
  return alone(Object.freeze({ initial, step, observe }) as StateMachine);
}

/** The modules on the specification's side, in the order in which their exports are expected. */
export const specificationModulesOf = ({
  subject,
  enumerator,
  oracle,
  assume,
}: Pick<Suite, 'subject' | 'enumerator' | 'oracle' | 'assume'>) =>
  [subject, enumerator, oracle, assume].filter((file) => file !== undefined);

export function fromSpecificationModules(modules: readonly Fields[], suite: Suite): SpecificationSide {
  const assume =
    suite.assume === undefined
      ? undefined
      : functionsOf(modules[modules.length - 1], suite.assume, ['assume']).assume;
  const side =
    suite.subject === undefined
      ? {
          events: functionsOf(modules[0], suite.enumerator, ['events']).events,
          oracle: oracleOf(
            functionsOf(modules[1], suite.oracle, 'formula' in modules[1] ? [] : ['expected'], ['label']),
            suite.oracle ?? '',
            suite.parameters,
          ),
        }
      : fromDefinition(modules[0].default, suite.subject, suite.parameters).specification;
  return { ...side, assume } as SpecificationSide;
}

/** A program answers for whole sequences, so its state is only its latest answer, which the interpreter provides. */
export const PROGRAM_SIDE = alone({ initial: () => undefined, step: () => undefined });
