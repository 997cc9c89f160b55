// What grammar.peggy gives. Nodes that JavaScript also has take ESTree's names, so one mutator serves both.

/** Offsets in the file, end excluded. */
export type Span = readonly [start: number, end: number];

type Node<Name extends string, Fields> = Readonly<{ type: Name; range: Span } & Fields>;

export type Binary = Node<'BinaryExpression', { operator: string; left: Expression; right: Expression }>;
export type Call = Node<'Call', { name: string; args: Expression[] }>;

export type Expression =
  | Binary
  | Call
  | Node<'Literal', { value: number | boolean }>
  | Node<'Identifier', { name: string }>
  | Node<'Element', { object: Expression; index: Expression }>
  | Node<'Member', { object: Expression; name: string }>
  | Node<'UnaryExpression', { operator: string; argument: Expression }>
  | Node<'UpdateExpression', { operator: string; argument: Expression; prefix: boolean }>
  | Node<'AssignmentExpression', { operator: string; left: Expression; right: Expression }>
  | Node<'ConditionalExpression', { test: Expression; consequent: Expression; alternate: Expression }>
  | Node<'Quantified', { operator: string; name: string; base: TypeName; body: Expression }>;

export type Block = Node<'BlockStatement', { declarations: Declaration[]; body: Statement[] }>;

export type Statement =
  | Block
  | Node<'ExpressionStatement', { expressions: Expression[] }>
  | Node<'IfStatement', { test: Expression; consequent: Statement; alternate: Statement | null }>
  | Node<
      'ForStatement',
      { init: Expression[]; test: Expression | null; update: Expression[]; body: Statement }
    >
  | Node<'DoWhileStatement', { test: Expression; body: Statement }>
  | Node<'RangeStatement', { name: string; base: TypeName; body: Statement }>
  | Node<'ReturnStatement', { argument: Expression | null }>;

type Integer = Node<'Integer', { bounds: [Expression, Expression] | null }>;

export type TypeName = (
  Integer | Node<'Named', { name: string }> | Node<'Struct', { members: Variables[] }>
) & {
  readonly constant?: boolean;
};

/** An array's length, or the type of its indices. */
export type Size = Expression | Integer;
export type Initialiser = Expression | Node<'List', { items: Initialiser[] }>;
export type Declarator = Node<'Declarator', { name: string; sizes: Size[]; init: Initialiser | null }>;
export type Parameter = Node<
  'Parameter',
  { base: TypeName; name: string; sizes: Size[]; byReference: boolean }
>;
export type Variables = Node<'Variables', { base: TypeName; names: Declarator[] }>;
export type FunctionDeclaration = Node<
  'FunctionDeclaration',
  { base: TypeName; name: string; params: Parameter[]; body: Block }
>;
export type Declaration =
  Variables | FunctionDeclaration | Node<'Typedef', { base: TypeName; names: Declarator[] }>;

export interface Formula {
  readonly mode: 'A[]' | 'E<>' | 'A<>';
  readonly test: Expression;
}

/** What each of the grammar's start rules gives. */
export interface Rules {
  Declarations: Declaration[];
  Guard: Expression | null;
  Updates: Expression[];
  System: {
    parts: (Declaration | Node<'Instance', { name: string; template: string }>)[];
    processes: string[];
  };
  Queries: { start: number; end: number }[];
  Formula: Formula;
}
