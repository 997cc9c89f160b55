import type * as ES from 'estree';
import { Declined } from '../declined.ts';
import { Closure, isPrimitive, Native, type Atom, type Primitive } from './values.ts';

function add(a: number, b: number): Primitive {
  try {
    return a + b;
  } catch {
    throw new Declined('a string too long for JavaScript');
  }
}

/** Operands are any primitives: JavaScript's own operator does the converting, whatever the types say. */
const BINARY: Partial<Record<ES.BinaryOperator, (a: number, b: number) => Primitive>> = {
  '+': add,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a == b,
  '!=': (a, b) => a != b,
};

export const isNullish = (atom: Atom) => atom === null || atom === undefined;

export function primitive(atom: Atom): Primitive {
  if (isPrimitive(atom)) return atom;
  throw new Declined(atom instanceof Native ? atom.name : 'an object where a number or a string is needed');
}

export function binary(operator: ES.BinaryOperator, a: Atom, b: Atom): Atom {
  if (operator === '===') return a === b;
  if (operator === '!==') return a !== b;
  if ((operator === '==' || operator === '!=') && (isNullish(a) || isNullish(b))) {
    return (isNullish(a) && isNullish(b)) === (operator === '==');
  }
  const operate = BINARY[operator];
  if (!operate) throw new Declined(`the operator ${operator}`);
  return operate(primitive(a) as number, primitive(b) as number);
}

export function unary(operator: ES.UnaryOperator, atom: Atom): Atom {
  switch (operator) {
    case '!':
      return !atom;
    case '-':
      return -Number(primitive(atom));
    case '+':
      return Number(primitive(atom));
    case '~':
      return ~Number(primitive(atom));
    case 'void':
      return undefined;
    case 'typeof':
      return atom instanceof Closure ? 'function' : typeof (atom instanceof Native ? atom.real : atom);
    case 'delete':
      throw new Declined('delete');
  }
}
