/** A text that occurs once, a wrong one to put in its place, and the test to try first if not the generated programs. */
type Fault = readonly [right: string, wrong: string, likely?: string];

/** By file of the compiler. */
export const FAULTS: Record<string, readonly Fault[]> = {
  'values/algebra.ts': [
    ['(Object.is(atom, -0) ? NEGATIVE_ZERO : atom)', 'atom'],
    ['test === TRUE || Object.is(then, otherwise)', 'test === TRUE || then === otherwise'],
    ['merged.some(([, a]) => a === not(test))', 'merged.some(([, a]) => a === test)'],
    ['circuit.ite(test, a.when, b.when)', 'circuit.and(a.when, b.when)', 'words'],
  ],
  'built-ins/array-methods.ts': [
    ['index >= first && index in this && item === sought', 'index >= first && item === sought'],
    ['(this[i] === sought || Object.is(this[i], sought))', 'this[i] === sought', 'javascript-semantics'],
    ['whole < -this.length ||', 'whole <= -this.length ||', 'javascript-semantics'],
    ['sortItems(this, compare, 8)', 'sortItems(this, compare, 2)', 'sort'],
    ['args.length === 1 ? this.length', 'args[1] === undefined ? this.length'],
  ],
  'circuit/binary-codes.ts': [['table.padStart(codes, table[0])', "table.padStart(codes, '1')", 'witnesses']],
  'values/bits.ts': [
    ['a.min - b.max, a.max - b.min', 'a.min - b.min, a.max - b.min', 'words'],
    [
      'if (a.max < b.min || b.max < a.min) return FALSE',
      'if (a.max <= b.min || b.max < a.min) return FALSE',
      'words',
    ],
  ],
  'language/branches.ts': [['else if (paths.at(-1) !== path) paths.push(path);', '', 'witnesses']],
  'circuit/circuit.ts': [
    ['if (x === other) return this.and(other, not(y));', 'if (x === other) return this.and(other, y);'],
    ['this.right[node] === b && this.sides[node] === side', 'this.right[node] === b', 'judging'],
  ],
  'language/classes.ts': [
    ['flow.ite(when, value, cell.value)', 'value', 'objects-and-exceptions'],
    ['parent === prototype || inherits(parent)', 'parent === prototype'],
    ['!isDerived && !flow.handler', '!isDerived', 'objects-and-exceptions'],
  ],
  'built-ins/collections.ts': [
    ['flow.circuit.and(isNaN(own), isNaN(key))', 'flow.circuit.any([])'],
    ['(atom === 0 ? 0 : atom)', 'atom', 'objects-and-exceptions'],
    ['isAtOrBefore.at(Number(at) - 1) ?? isFound', 'isFound', 'objects-and-exceptions'],
  ],
  'compile.ts': [
    ['    this.#threw = threw;\n', '', 'judging'],
    ['this.circuit.and(not(this.#disabled), gate)', 'gate', 'judging'],
    ['flow.tentatively(() => this.#judge())', 'this.#judge()', 'judging'],
    ['circuit.and(not(assumption.excluded), this.#threw)', 'this.#threw', 'judging'],
  ],
  'equality.ts': [
    ['if (value !== undefined) fields.push', 'fields.push', 'equality'],
    ['fields.sort().join()', 'fields.join()', 'equality'],
    ['keys.push(...(strays?.keys() ?? []))', 'void strays', 'equality'],
  ],
  'language/exceptions.ts': [
    ['finallyThen((value) => flow.leave(join, value))', '(value) => flow.leave(join, value)'],
    ['flow.throwIf(TRUE, { value })', 'void value'],
    ['flow.branches.note(0, flow.path)', 'undefined', 'witnesses'],
  ],
  'language/expressions.ts': [
    ["applyUnary(flow, '+', target.get())", 'target.get()', 'javascript-semantics'],
    ['not(flow.whereKind(left, isNullish))', 'not(flow.whereKind(left, (atom) => atom === undefined))'],
    ['      readVariable(cell, context);\n', ''],
  ],
  'language/flow.ts': [
    ['escapes.length === 1 ? escapes[0] : undefined', 'escapes[0]'],
    ['!isNegated(fact) && this.circuit.isAnd(node)', 'this.circuit.isAnd(node)'],
    ["SOLVING.conflicts) === 'unsatisfiable'", "SOLVING.conflicts) !== 'unknown'"],
    ['if (before !== join) when', 'if (!before) when'],
    ['writes.has(cell) ? writes.get(cell) : cell.value', 'writes.get(cell) ?? cell.value'],
  ],
  'language/store.ts': [
    ['index < Number(atom)', 'index <= Number(atom)'],
    ['(indexOf(to) ?? 0) > Number(length)', '(indexOf(to) ?? 0) > Number(length) + 1'],
    ['value, this.flow.circuit.and(isObject, isName)', 'value, isName'],
    [
      'object.sparse = true;\n          this.#noteResize(object);',
      'object.sparse = true;',
      'objects-and-exceptions',
    ],
  ],
  'language/hoisting.ts': [
    ['given.includes(name) ? parameters.find(name)?.value : undefined', 'undefined'],
    ['[node.consequent, node.alternate]', '[node.consequent]'],
  ],
  'language/host.ts': [
    ['Math.trunc(Number(index)) || 0', 'Math.floor(Number(index)) || 0', 'javascript-semantics'],
  ],
  'inputs.ts': [
    [
      'circuit.and(circuit.is(variable, option), when)',
      'option > 0 ? when : circuit.is(variable, 0)',
      'inputs',
    ],
  ],
  'language/literals.ts': [
    [
      '(key, value) => store.define(object, key, value())',
      '(key, value) => object.properties.set(key, new Cell(value()))',
    ],
  ],
  'language/loops.ts': [
    ['if (turn > 0) renewScope();', ''],
    ["node.type === 'DoWhileStatement' && turn === 0", "node.type === 'DoWhileStatement' && turn <= 1"],
  ],
  'language/machine.ts': [["node.type !== 'ArrowFunctionExpression'", 'true']],
  'language/memo.ts': [
    ["Object.is(argument, -0) ? ' -0' : ", ''],
    ['    flow.throwIf(answer.thrown);\n', ''],
    [
      'if (answer && answer.onlyAt === length) store.lengthReads++;',
      'if (answer && answer.onlyAt === length) void 0;',
      'judging',
    ],
    ['if (kindsOf(value).every(([atom]) => isPrimitive(atom))) ', ''],
  ],
  'built-ins/objects.ts': [
    ['Object.keys(Object.fromEntries(object.properties))', '[...object.properties.keys()]'],
    ['object instanceof HeapObject && object.isOrderUnknown', 'false'],
    ['.filter((key) => !isShadowed(key))', '', 'objects-and-exceptions'],
  ],
  'values/operators.ts': [['(isNullish(a) && isNullish(b)) ===', '(a === b) ===']],
  'language/patterns.ts': [['(atom) => atom === undefined', 'isNullish']],
  'circuit/solver.ts': [
    ['if (isImplied(gate >> 1)) continue;', 'if (gate === earlier[0]) continue;', 'solver'],
  ],
  'state-loss.ts': [['value !== ABSENT && mayLack(key)', 'value === ABSENT && mayLack(key)', 'judging']],
  'language/statements.ts': [
    ["operate('===', flow.narrow(value)", "operate('==', flow.narrow(value)"],
    ["(kind === 'continue' && !label)", "kind === 'continue'"],
  ],
  'built-ins/typed-arrays.ts': [["sign === 'I' ? '>>' : '>>>'", "'>>>'", 'objects-and-exceptions']],
  'values/values.ts': [['this.parent?.capture();', '']],
  'witnesses.ts': [['[not(excluded), not(error)]', '[not(excluded)]', 'witnesses']],
  'values/word-operators.ts': [
    ["wrapped(a, 32, operator === '>>')", 'wrapped(a, 32, true)', 'words'],
    ['circuit.xor(signOf(a), signOf(b))', 'signOf(a)', 'words'],
  ],
  'values/word.ts': [
    ['Number.isSafeInteger(atom) && !Object.is(atom, -0)', 'Number.isSafeInteger(atom)', 'words'],
  ],
};
