// Events as inputs of the circuit: one variable for each choice, and one for each union's option.
import { assemble, partsOf, type Domain } from '../domain/domain.ts';
import { digitsOf, locateOption } from '../domain/rank.ts';
import type { Algebra } from './values/algebra.ts';
import { within, type Bits } from './values/bits.ts';
import type { Circuit } from './circuit/circuit.ts';
import type { Host } from './language/host.ts';
import { casesOf, HeapArray, HeapObject, type Atom, type Value } from './values/values.ts';
import { isInteger, Word } from './values/word.ts';

/** A domain with its variables. Those under an option that is not taken mean nothing. */
export interface Input {
  readonly domain: Domain;
  readonly variable?: number;
  readonly parts: readonly Input[];
}

export function declareInput(domain: Domain, circuit: Circuit): Input {
  const declareAll = (parts: readonly Domain[]) => parts.map((part) => declareInput(part, circuit));
  switch (domain.kind) {
    case 'choice':
      return { domain, variable: circuit.addVariable(domain.values.length), parts: [] };
    case 'union':
      return {
        domain,
        variable: circuit.addVariable(domain.options.length),
        parts: declareAll(domain.options),
      };
    default:
      return { domain, parts: declareAll(partsOf(domain)) };
  }
}

/** A longer range of integers is a word from the start. */
const MOST_LISTED = 1024;

function bitsOf(values: readonly number[], variable: number, circuit: Circuit): Bits {
  const integers = values.map(BigInt).reverse();
  const sorted = new BigInt64Array(integers).sort();
  return within(sorted[0], sorted[sorted.length - 1], (place) =>
    circuit.literal(
      variable,
      BigInt(`0b${integers.map((integer) => (integer >> BigInt(place)) & 1n).join('')}`),
    ),
  );
}

export function valueOf({ domain, variable = -1, parts }: Input, algebra: Algebra, host: Host): Value {
  const { circuit } = algebra;
  const values = parts.map((part) => valueOf(part, algebra, host));
  switch (domain.kind) {
    case 'choice':
      if (domain.values.length > MOST_LISTED && (domain.values as Atom[]).every(isInteger))
        return algebra.word(bitsOf(domain.values as number[], variable, circuit));
      return algebra.gather(
        domain.values.map((value, index) => [host.import(value, 'an event'), circuit.is(variable, index)]),
      );
    case 'union':
      if (values.some((value) => value instanceof Word))
        return values.reduce((rest, value, option) => algebra.ite(circuit.is(variable, option), value, rest));
      return algebra.gather(
        values.flatMap((value, option) =>
          casesOf(value).map(
            ([atom, when]) => [atom, circuit.and(circuit.is(variable, option), when)] as const,
          ),
        ),
      );
    case 'array':
      return Object.assign(new HeapArray(values), { frozen: true });
    case 'record': {
      const entries = Object.keys(domain.fields).map((name, index) => [name, values[index]] as const);
      return Object.assign(new HeapObject(entries), { frozen: true });
    }
  }
}

/** The choices and unions whose product is an input: the digits of its rank, most significant first. */
export function factorsOf(input: Input): Input[] {
  return input.variable === undefined ? input.parts.flatMap(factorsOf) : [input];
}

/** Each variable, in the order of `variablesOf`, with a name such as `event.observed[1]`. */
export function namesOf(
  { domain, variable, parts }: Input,
  path: string,
): [variable: number, name: string][] {
  const stepTo = (index: number) =>
    domain.kind === 'record'
      ? `.${Object.keys(domain.fields)[index]}`
      : domain.kind === 'array'
        ? `[${index}]`
        : `.option${index}`;
  const inner = parts.flatMap((part, index) => namesOf(part, path + stepTo(index)));
  return variable === undefined ? inner : [[variable, path], ...inner];
}

export function variablesOf({ variable, parts }: Input): number[] {
  return [...(variable === undefined ? [] : [variable]), ...parts.flatMap(variablesOf)];
}

/** The value that an input has when the variables have some values. */
export function eventOf({ domain, variable = -1, parts }: Input, values: readonly number[]): unknown {
  if (domain.kind === 'choice') return domain.values[values[variable]];
  if (domain.kind === 'union') return eventOf(parts[values[variable]], values);
  return assemble(
    domain,
    parts.map((part) => eventOf(part, values)),
  );
}

/** Sets the variables to the values that they have in the input's value of some rank. */
export function assign({ domain, variable = -1, parts }: Input, rank: bigint, values: number[]): void {
  if (domain.kind === 'choice') {
    values[variable] = Number(rank);
  } else if (domain.kind === 'union') {
    const [option, inner] = locateOption(domain.options, rank);
    values[variable] = option;
    parts.forEach((part, index) => {
      assign(part, index === option ? inner : 0n, values);
    });
  } else {
    digitsOf(rank, partsOf(domain)).forEach((digit, index) => {
      assign(parts[index], digit, values);
    });
  }
}
