// AVX-512 computes any function of three vectors in one instruction. Covering a program with few of those is
// technology mapping for lookup tables: here, by priority cuts and area flow.
import type { Operation, Vector, VectorProgram } from './vector-program.ts';

/** Some vectors from which another can be computed, and about how many instructions that takes in all. */
interface Cut {
  readonly leaves: readonly Vector[];
  readonly cost: number;
}

const CUTS_KEPT = 4;
const PASSES = 2;

/** The truth tables of the first, second and third operands. */
const OPERAND_TABLES = [0xf0, 0xcc, 0xaa];

const BITWISE: Record<string, (...operands: number[]) => number> = {
  not: (a) => ~a,
  and: (a, b) => a & b,
  andNot: (a, b) => a & ~b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  select: (a, b, test) => (a & test) | (b & ~test),
};

/** The cheapest cut of each operation, when each value's cost is shared among its uses. */
function bestCuts(operations: readonly Operation[], uses: Int32Array): (readonly Vector[])[] {
  const shares = new Float64Array(operations.length);
  const choices: (readonly Vector[])[][] = [];
  return operations.map(({ operands }, vector) => {
    let unions: (readonly Vector[])[] = [[]];
    for (const operand of operands) {
      const wider = [];
      for (const some of unions) {
        for (const others of choices[operand]) {
          const leaves = some.concat(others.filter((leaf) => !some.includes(leaf)));
          if (leaves.length <= OPERAND_TABLES.length) wider.push(leaves);
        }
      }
      unions = wider;
    }
    const cuts = unions
      .map((leaves): Cut => ({ leaves, cost: leaves.reduce((sum, leaf) => sum + shares[leaf], 1) }))
      .sort((a, b) => a.cost - b.cost || a.leaves.length - b.leaves.length)
      .slice(0, operands.length > 0 ? CUTS_KEPT : 0);
    choices.push([[vector], ...cuts.map(({ leaves }) => leaves)]);
    shares[vector] = (cuts.at(0)?.cost ?? 0) / Math.max(uses[vector], 1);
    return cuts.at(0)?.leaves ?? [];
  });
}

/** How often each vector is used, by the outputs and by whatever they need. */
function usesOf(operands: readonly (readonly Vector[])[], outputs: readonly Vector[]): Int32Array {
  const uses = new Int32Array(operands.length);
  for (const output of outputs) uses[output]++;
  for (let vector = operands.length - 1; vector >= 0; vector--) {
    if (uses[vector] > 0) for (const operand of operands[vector]) uses[operand]++;
  }
  return uses;
}

/** The same program, of inputs and `table` operations alone. */
export function inTernaryLogic({ operations, counts }: VectorProgram): VectorProgram {
  const outputs = counts.flat();
  let cuts = operations.map(({ operands }) => operands);
  for (let pass = 0; pass < PASSES; pass++) cuts = bestCuts(operations, usesOf(cuts, outputs));
  const uses = usesOf(cuts, outputs);

  function tableOf(vector: Vector, leaves: readonly Vector[]): number {
    if (leaves.includes(vector)) return OPERAND_TABLES[leaves.indexOf(vector)];
    const { kind, operands } = operations[vector];
    return BITWISE[kind](...operands.map((operand) => tableOf(operand, leaves))) & 0xff;
  }

  const mapped: Operation[] = [];
  const renamed = new Int32Array(operations.length);
  const rename = (vectors: readonly Vector[]) => vectors.map((vector) => renamed[vector]);
  const remaining = uses.slice();
  cuts.forEach((cut, vector) => {
    if (uses[vector] === 0) return;
    // The instruction overwrites its first operand, so a value that is not needed again goes there.
    const leaves = cut.toSorted((a, b) => remaining[a] - remaining[b]);
    for (const leaf of leaves) remaining[leaf]--;
    renamed[vector] = mapped.length;
    mapped.push(
      leaves.length === 0
        ? operations[vector]
        : { kind: 'table', operands: rename(leaves), table: tableOf(vector, leaves) },
    );
  });
  return { operations: mapped, counts: counts.map(rename) };
}
