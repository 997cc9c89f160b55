/** For each file of the compiler: a text that occurs once in it, and a wrong one to put in its place. */
export const FAULTS: Record<string, readonly (readonly [right: string, wrong: string])[]> = {
  'algebra.ts': [
    ['(Object.is(atom, -0) ? NEGATIVE_ZERO : atom)', 'atom'],
    ['test === TRUE || Object.is(then, otherwise)', 'test === TRUE || then === otherwise'],
    ['merged.some(([, a]) => a === not(test))', 'merged.some(([, a]) => a === test)'],
    ['circuit.ite(test, a.when, b.when)', 'circuit.and(a.when, b.when)'],
  ],
  'array-methods.ts': [
    ['index >= first && index in this && item === sought', 'index >= first && item === sought'],
    ['(this[i] === sought || Object.is(this[i], sought))', 'this[i] === sought'],
    ['whole < -this.length ||', 'whole <= -this.length ||'],
    ['args.length === 1 ? this.length', 'args[1] === undefined ? this.length'],
  ],
  'binary-copy.ts': [['text.padStart(2 ** bits.length, text[0])', "text.padStart(2 ** bits.length, '1')"]],
  'bits.ts': [
    ['a.min - b.max, a.max - b.min', 'a.min - b.min, a.max - b.min'],
    ['if (a.max < b.min || b.max < a.min) return FALSE', 'if (a.max <= b.min || b.max < a.min) return FALSE'],
  ],
  'branches.ts': [['else if (paths.at(-1) !== path) paths.push(path);', '']],
  'circuit.ts': [
    ['if (x === other) return this.and(other, not(y));', 'if (x === other) return this.and(other, y);'],
    ['this.right[node] === b && this.sides[node] === side', 'this.right[node] === b'],
  ],
  'compile.ts': [
    ['    this.#threw = threw;\n', ''],
    ['this.circuit.and(not(this.#disabled), gate)', 'gate'],
    ['flow.tentatively(() => this.#judge())', 'this.#judge()'],
    ['circuit.and(not(assumption.excluded), this.#threw)', 'this.#threw'],
  ],
  'equality.ts': [
    ['if (value !== undefined) fields.push', 'fields.push'],
    ['fields.sort().join()', 'fields.join()'],
    ['keys.push(...(strays?.keys() ?? []))', 'void strays'],
  ],
  'expressions.ts': [
    ["applyUnary(flow, '+', target.get())", 'target.get()'],
    ['not(flow.whereKind(left, isNullish))', 'not(flow.whereKind(left, (atom) => atom === undefined))'],
    ['      readVariable(cell, context);\n', ''],
  ],
  'flow.ts': [
    ['escapes.length === 1 ? escapes[0] : undefined', 'escapes[0]'],
    ['!isNegated(fact) && this.circuit.isAnd(node)', 'this.circuit.isAnd(node)'],
    [' && join.arrivals.length === 0', ''],
    ['writes.has(cell) ? writes.get(cell) : cell.value', 'writes.get(cell) ?? cell.value'],
  ],
  'heap.ts': [
    ['index < Number(atom)', 'index <= Number(atom)'],
    ['(indexOf(to) ?? 0) > Number(length)', '(indexOf(to) ?? 0) > Number(length) + 1'],
    ['this.flow.circuit.and(isObject, isName)', 'isName'],
  ],
  'host.ts': [['Math.trunc(Number(index)) || 0', 'Math.floor(Number(index)) || 0']],
  'inputs.ts': [
    ['circuit.and(circuit.is(variable, option), when)', 'option > 0 ? when : circuit.is(variable, 0)'],
  ],
  'literals.ts': [['heap.isPresent(value) === TRUE || earlier === ABSENT', 'true']],
  'loops.ts': [
    ['if (turn > 0) renewScope();', ''],
    ["node.type === 'DoWhileStatement' && turn === 0", "node.type === 'DoWhileStatement' && turn <= 1"],
  ],
  'machine.ts': [["node.type !== 'ArrowFunctionExpression'", 'true']],
  'memo.ts': [
    ["Object.is(argument, -0) ? ' -0' : ", ''],
    ['    flow.throwIf(answer.thrown);\n', ''],
    [
      'if (answer && answer.onlyAt === length) heap.lengthReads++;',
      'if (answer && answer.onlyAt === length) void 0;',
    ],
    ['if (kindsOf(value).every(([atom]) => isPrimitive(atom))) ', ''],
  ],
  'natives.ts': [
    ['Object.entries(Object.fromEntries(heap.entries(object)))', 'heap.entries(object)'],
    [' || object.extended', ''],
  ],
  'operators.ts': [['(isNullish(a) && isNullish(b)) ===', '(a === b) ===']],
  'patterns.ts': [['(atom) => atom === undefined', 'isNullish']],
  'solver.ts': [['earlier\n      .filter((gate) => !isImplied(gate))', 'earlier\n      .slice(1)']],
  'state-loss.ts': [['value !== ABSENT && mayLack(key)', 'value === ABSENT && mayLack(key)']],
  'statements.ts': [
    ["operate('===', flow.narrow(value)", "operate('==', flow.narrow(value)"],
    ["(kind === 'continue' && !label)", "kind === 'continue'"],
  ],
  'values.ts': [['this.parent?.capture();', '']],
  'witnesses.ts': [['[not(excluded), not(error)]', '[not(excluded)]']],
  'word-operators.ts': [
    ["wrapped(a, 32, operator === '>>')", 'wrapped(a, 32, true)'],
    ['circuit.xor(signOf(a), signOf(b))', 'signOf(a)'],
  ],
  'word.ts': [['Number.isSafeInteger(atom) && !Object.is(atom, -0)', 'Number.isSafeInteger(atom)']],
};
