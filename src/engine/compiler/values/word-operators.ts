// JavaScript's operators on words. Each is exact, or leaves the operation to the lists of cases.
import type * as ES from 'estree';
import type { Algebra } from './algebra.ts';
import { constant, shiftedLeft, shiftedRight, signOf, wrapped, type Bits } from './bits.ts';
import { FALSE, not, TRUE, type Gate } from '../circuit/circuit.ts';
import { CAPS } from '../declined.ts';
import { binary, primitive, unary } from './operators.ts';
import { Cases, casesOf, type Atom, type Case, type Value } from './values.ts';
import { isInteger, partsOf, Word } from './word.ts';

/** Past this many pairs of cases, an adder is smaller than a gate for each pair. */
const MOST_PAIRS = 1024;
const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const ZERO = constant(0n);

type Operator = ES.BinaryOperator | 'imul';

/** A value's integers, or one of its other cases. */
type Part = Bits | { readonly atom: Atom };

/** Wraps a value, which may itself be `undefined`, where there may be none. */
interface Done {
  readonly result: Value;
}

const ON_INT32 = new Set<Operator>(['&', '|', '^', '<<', '>>', '>>>', 'imul']);
const COMPARISONS = new Set<Operator>(['<', '<=', '>', '>=', '==', '!=', '===', '!==']);

/** A division that is not yet done, since rounding it at once gives an integer again. */
class Quotient extends Cases {
  #list: readonly Case[] | undefined;

  constructor(
    readonly rounded: () => Value,
    private readonly exact: () => Value,
  ) {
    super([]);
  }

  override get list(): readonly Case[] {
    return (this.#list ??= casesOf(this.exact()));
  }

  override get kinds(): readonly Case[] {
    return [[1, TRUE]];
  }
}

const int32 = (bits: Bits) => wrapped(bits, 32, true);

function byCases(algebra: Algebra, operator: Operator, a: Value, b: Value): Value {
  const apply = (x: Atom, y: Atom) =>
    operator === 'imul' ? Math.imul(Number(primitive(x)), Number(primitive(y))) : binary(operator, x, y);
  return b instanceof Cases
    ? algebra.combine([a, b], ([x, y]) => apply(x, y))
    : algebra.map(a, (x) => apply(x, b));
}

/** JavaScript gives -0 for a zero whose operands' signs would have made it negative. */
function signedZero(algebra: Algebra, bits: Bits, isNegative: Gate): Value {
  const { circuit, arithmetic } = algebra;
  return algebra.ite(
    isNegative === FALSE ? FALSE : circuit.and(isNegative, arithmetic.equal(bits, ZERO)),
    -0,
    algebra.word(bits),
  );
}

function shift(algebra: Algebra, operator: '<<' | '>>' | '>>>', a: Bits, count: Bits): Value {
  return algebra.flatMap(algebra.word(wrapped(count, 5, false)), (places) =>
    algebra.word(
      operator === '<<'
        ? int32(shiftedLeft(a, Number(places)))
        : shiftedRight(wrapped(a, 32, operator === '>>'), Number(places)),
    ),
  );
}

/** There is no result where a double would round, or might be no number. */
function onBits(algebra: Algebra, operator: Operator, a: Bits, b: Bits): Done | undefined {
  const { circuit, arithmetic } = algebra;
  const safe = (bits: Bits, isNegative = FALSE): Done | undefined =>
    bits.min >= -SAFE && bits.max <= SAFE ? { result: signedZero(algebra, bits, isNegative) } : undefined;
  const truth = (gate: Gate): Done => ({ result: algebra.boolean(gate) });
  switch (operator) {
    case '+':
      return safe(arithmetic.add(a, b));
    case '-':
      return safe(arithmetic.subtract(a, b));
    case '*':
      return safe(arithmetic.multiply(a, b), circuit.xor(signOf(a), signOf(b)));
    case 'imul':
      return safe(int32(arithmetic.multiply(int32(a), int32(b))));
    case '%': {
      if (b.min <= 0n) return undefined;
      const { remainder } = arithmetic.divide(arithmetic.absolute(a), b);
      return safe(arithmetic.select(signOf(a), arithmetic.negate(remainder), remainder), signOf(a));
    }
    case '/': {
      const exact = () => byCases(algebra, '/', algebra.word(a), algebra.word(b));
      const rounded = () => algebra.word(arithmetic.divide(a, b).quotient);
      return a.min >= 0n && b.min > 0n ? { result: new Quotient(rounded, exact) } : undefined;
    }
    case '&':
      return safe(arithmetic.bitwise(int32(a), int32(b), (x, y) => circuit.and(x, y)));
    case '|':
      return safe(arithmetic.bitwise(int32(a), int32(b), (x, y) => circuit.or(x, y)));
    case '^':
      return safe(arithmetic.bitwise(int32(a), int32(b), (x, y) => circuit.xor(x, y)));
    case '<<':
    case '>>':
    case '>>>':
      return { result: shift(algebra, operator, a, b) };
    case '<':
      return truth(arithmetic.less(a, b));
    case '>':
      return truth(arithmetic.less(b, a));
    case '<=':
      return truth(not(arithmetic.less(b, a)));
    case '>=':
      return truth(not(arithmetic.less(a, b)));
    case '==':
    case '===':
      return truth(arithmetic.equal(a, b));
    case '!=':
    case '!==':
      return truth(not(arithmetic.equal(a, b)));
    default:
      return undefined;
  }
}

/** The integer that an operator would take an operand for beside an integer, if there is one. */
function coerced(operator: Operator, atom: Atom, isRight: boolean): Bits | undefined {
  const ignoresSign = COMPARISONS.has(operator) || operator === '+' || (operator === '-' && isRight);
  if (atom === 0 && ignoresSign) return ZERO;
  const isEquality = operator.includes('==') || operator === '!=';
  return !isEquality && (typeof atom === 'boolean' || atom === null)
    ? constant(BigInt(Number(atom)))
    : undefined;
}

/** Whether an operator gives the same for this operand beside any integer. */
const ignoresInteger = (operator: Operator, atom: Atom) =>
  operator === '===' ||
  operator === '!==' ||
  (operator !== '**' && (atom === undefined || Number.isNaN(atom))) ||
  (atom === null && COMPARISONS.has(operator));

/** Works on a value's integers together, and on each of its other cases. */
function byParts(algebra: Algebra, value: Value, operate: (part: Part) => Value): Value {
  const { bits, when, others } = partsOf(algebra.circuit, value);
  const rest = () => algebra.flatMap(algebra.gather(others), (atom) => operate({ atom }));
  if (!bits) return rest();
  return others.length === 0 ? operate(bits) : algebra.ite(when, operate(bits), rest());
}

function onParts(algebra: Algebra, operator: Operator, x: Part, y: Part): Value {
  if ('atom' in x && 'atom' in y) return byCases(algebra, operator, x.atom, y.atom);
  const [a, b] = [
    'atom' in x ? coerced(operator, x.atom, false) : x,
    'atom' in y ? coerced(operator, y.atom, true) : y,
  ];
  const exact = a && b && onBits(algebra, operator, a, b);
  if (exact) return exact.result;
  const listed = (part: Part, other: Part): Value =>
    'atom' in part
      ? part.atom
      : 'atom' in other && ignoresInteger(operator, other.atom)
        ? 1
        : algebra.word(part);
  return byCases(algebra, operator, listed(x, y), listed(y, x));
}

function onWords(algebra: Algebra, operator: Operator, left: Value, right: Value): Value {
  const operand = (value: Value): Value =>
    ON_INT32.has(operator)
      ? algebra.mapOthers(value, (atom) => (isInteger(atom) ? atom : Number(primitive(atom)) | 0))
      : value;
  const b = operand(right);
  return byParts(algebra, operand(left), (x) => byParts(algebra, b, (y) => onParts(algebra, operator, x, y)));
}

/** Rounds towards zero a quotient, which is never negative. */
const truncated = (value: Value): Value => (value instanceof Quotient ? value.rounded() : value);

export function applyBinary(algebra: Algebra, operator: Operator, left: Value, right: Value): Value {
  const [a, b]: Value[] = ON_INT32.has(operator) ? [truncated(left), truncated(right)] : [left, right];
  if (a instanceof Word || b instanceof Word) return onWords(algebra, operator, a, b);
  if (!(a instanceof Cases && b instanceof Cases)) return byCases(algebra, operator, a, b);
  const isLong =
    a.list.length * b.list.length > (COMPARISONS.has(operator) ? CAPS.casesPerOperation : MOST_PAIRS);
  const isIntegral = ({ list }: Cases) => list.filter(([atom]) => isInteger(atom)).length > list.length / 2;
  return (isLong && isIntegral(a) && isIntegral(b) ? onWords : byCases)(algebra, operator, a, b);
}

export function applyUnary(algebra: Algebra, operator: ES.UnaryOperator, value: Value): Value {
  const operand: Value = operator === '~' ? truncated(value) : value;
  if (!(operand instanceof Word)) return algebra.map(operand, (atom) => unary(operator, atom));
  if (operator === '!') return algebra.boolean(not(algebra.truthy(operand)));
  if (operator === '~') return applyBinary(algebra, '^', operand, -1);
  return byParts(algebra, operand, (part) => {
    if ('atom' in part) return unary(operator, part.atom);
    if (operator === '-') return signedZero(algebra, algebra.arithmetic.negate(part), TRUE);
    return operator === '+' ? algebra.word(part) : unary(operator, 1);
  });
}

/** A built-in function of numbers that has been given a word, if it is one of those that words can do. */
export function callOnWords(algebra: Algebra, real: unknown, args: readonly Value[]): Done | undefined {
  const [first, second] = args;
  if (real === Math.imul) return { result: applyBinary(algebra, 'imul', first, second) };
  if (first instanceof Quotient && (real === Math.floor || real === Math.trunc))
    return { result: first.rounded() };
  if (!args.some((argument) => argument instanceof Word)) return undefined;
  const { arithmetic } = algebra;
  const onFirst = (operate: (bits: Bits) => Value): Done => ({
    result: byParts(algebra, first, (part) =>
      'atom' in part ? (real as (value: unknown) => Atom)(primitive(part.atom)) : operate(part),
    ),
  });
  if (real === Math.abs) return onFirst((bits) => algebra.word(arithmetic.absolute(bits)));
  if ([Number, Math.floor, Math.ceil, Math.round, Math.trunc].includes(real as never))
    return onFirst((bits) => algebra.word(bits));
  if ([Number.isInteger, Number.isSafeInteger, Number.isFinite].includes(real as never))
    return onFirst(() => true);
  if (real === Number.isNaN) return onFirst(() => false);
  if (real !== Math.min && real !== Math.max) return undefined;
  const all = args
    .map((argument) => partsOf(algebra.circuit, argument))
    .flatMap(({ bits, others }) => (bits && others.length === 0 ? bits : []));
  const pick = (a: Bits, b: Bits) =>
    arithmetic.select(real === Math.min ? arithmetic.less(a, b) : arithmetic.less(b, a), a, b);
  return all.length === args.length ? { result: algebra.word(all.reduce(pick)) } : undefined;
}

/** A table's entry at a word, where every entry that it could be is an integer that does not depend on the events. */
export function lookUp(algebra: Algebra, index: Word, entryAt: (index: number) => Value): Done | undefined {
  const { min, max } = index.bits;
  if (index.others.length > 0 || min < 0n || max >= CAPS.arrayLength) return undefined;
  const entries = Array.from({ length: Number(max) + 1 }, (_, at) => entryAt(Math.max(at, Number(min))));
  const table = entries.flatMap((entry) =>
    !(entry instanceof Cases) && isInteger(entry) ? BigInt(entry) : [],
  );
  return table.length === entries.length
    ? { result: algebra.word(algebra.arithmetic.lookUp(index.bits, table)) }
    : undefined;
}
