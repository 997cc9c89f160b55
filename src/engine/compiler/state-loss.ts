// A step that changes its state and also returns something smaller is an error, which only the interpreter can pin to a sequence.
import { Declined } from './declined.ts';
import {
  ABSENT,
  kindsOf,
  Closure,
  HeapArray,
  HeapCollection,
  HeapIterator,
  HeapObject,
  type Scope,
  type Atom,
  type Cell,
  type Value,
} from './values/values.ts';

const variablesOf = (scope: Scope | undefined): Cell[] =>
  scope ? [...scope.variables.values(), ...variablesOf(scope.parent)] : [];

function cellsIn(atom: Atom): Cell[] {
  if (atom instanceof HeapObject) return [...atom.properties.values(), ...(atom.privates?.values() ?? [])];
  if (atom instanceof HeapCollection) return [atom.keys, atom.values].flatMap(cellsIn);
  if (atom instanceof HeapIterator) return [atom.cursor];
  if (atom instanceof Closure) return variablesOf(atom.scope);
  return atom instanceof HeapArray ? [atom.length, ...atom.slots, ...(atom.strays?.values() ?? [])] : [];
}

/** The value of every cell that a state reaches. */
function contentsOf(state: Value): Value[] {
  const reached = new Set(kindsOf(state).map(([atom]) => atom));
  const values: Value[] = [];
  for (const atom of reached) {
    for (const { value } of cellsIn(atom)) {
      values.push(value);
      for (const [inner] of kindsOf(value)) if (typeof inner === 'object') reached.add(inner);
    }
  }
  return values;
}

function mayLose(state: Atom, next: Atom): boolean {
  if (next === undefined || next === state || typeof state !== 'object' || state === null) return false;
  if (!(state instanceof HeapObject && next instanceof HeapObject) || state.prototype !== next.prototype)
    return true;
  const mayLack = (key: string) =>
    kindsOf(next.properties.has(key) ? next.properties.get(key)?.value : ABSENT).some(
      ([atom]) => atom === ABSENT,
    );
  return [...state.properties].some(([key, { value }]) => value !== ABSENT && mayLack(key));
}

/** Call it before a step, and what it gives with the step's result. */
export function watchForLoss(state: Value): (next: Value) => void {
  const before = contentsOf(state);
  return (next) => {
    if (
      !kindsOf(next).some(
        ([result]) => result !== undefined && kindsOf(state).some(([atom]) => mayLose(atom, result)),
      )
    )
      return;
    const after = contentsOf(state);
    if (after.length !== before.length || after.some((value, index) => !Object.is(value, before[index])))
      throw new Declined('a step that changes its state and may return less than that state');
  };
}
