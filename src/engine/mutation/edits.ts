// The small changes that make mutants. They are found on any tree with ESTree's names for the nodes below.
import { walk } from '../../base/tree.ts';

type Span = readonly [start: number, end: number];

/** As much of a node as is looked at here. */
export interface Node {
  readonly type: string;
  readonly range: Span;
  readonly name?: unknown;
  readonly operator?: string;
  readonly value?: unknown;
  readonly key?: Node;
  readonly callee?: Node;
  readonly test?: Node;
  readonly left?: Node;
  readonly right?: Node;
  readonly argument?: Node | null;
  readonly body?: unknown;
  readonly consequent?: unknown;
}

export interface Edit {
  readonly kind: 'condition' | 'operator' | 'constant' | 'dropped statement' | 'swapped statements';
  readonly range: Span;
  readonly replacement: string;
}

const OPPOSITES = [
  ['===', '!=='],
  ['==', '!='],
  ['<', '<='],
  ['>', '>='],
  ['&&', '||'],
  ['+', '-'],
  ['+=', '-='],
];
const OTHER_OPERATOR = new Map([
  ...OPPOSITES.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]),
  ...['??=', '||=', '&&=', '|=', '&='].map((operator) => [operator, '='] as const),
]);

const LEAVES = /^(Return|Break|Continue|Throw)Statement$/;

function otherValues(value: unknown): string[] {
  if (typeof value === 'number') return [`${value + 1}`, ...(value > 0 ? [`${value - 1}`] : [])];
  if (typeof value === 'boolean') return [`${!value}`];
  if (typeof value === 'string') return [value === '' ? "'?'" : "''"];
  return value === null ? ['false'] : [];
}

/** `escape` writes an operator as the file needs it. */
export function editsIn(root: Node, text: string, escape: (operator: string) => string): Edit[] {
  const edits: Edit[] = [];
  const add = (kind: Edit['kind'], range: Span, replacement: string) =>
    edits.push({ kind, range, replacement });
  const textOf = ({ range }: Node) => text.slice(...range);

  walk(root, (node, ancestors) => {
    const { type, range, operator, test, left, right, argument } = node;
    if (ancestors.some((ancestor) => ancestor.type === 'ThrowStatement')) return;
    if (test && (type === 'IfStatement' || type === 'ConditionalExpression')) {
      for (const constant of ['true', 'false']) add('condition', test.range, constant);
    }
    if (operator === '!' && argument) add('condition', range, `(${textOf(argument)})`);
    const other = OTHER_OPERATOR.get(operator ?? '');
    if (other && left && right) {
      const between = [left.range[1], right.range[0]] as const;
      add(
        'operator',
        between,
        text.slice(...between).replace(/[^\s()]+/, () => escape(other)),
      );
    }
    const parent = ancestors.at(-1);
    if (type === 'Literal' && parent?.key !== node && parent?.callee?.name !== 'require') {
      for (const value of otherValues(node.value)) add('constant', range, value);
    }
    if (type === 'ExpressionStatement' || (LEAVES.test(type) && !argument))
      add('dropped statement', range, ';');

    const block = type === 'BlockStatement' ? node.body : type === 'SwitchCase' ? node.consequent : [];
    const statements = block as Node[];
    for (const [index, second] of statements.slice(1).entries()) {
      const first = statements[index];
      // Moving a declaration down or an exit up gives code that is plainly broken.
      if ([first, second].some((part) => part.type.endsWith('Declaration')) || LEAVES.test(second.type))
        continue;
      const swapped = textOf(second) + text.slice(first.range[1], second.range[0]) + textOf(first);
      add('swapped statements', [first.range[0], second.range[1]], swapped);
    }
  });
  return edits;
}
