// Symbolic execution of a subject's functions.
import type { Realm } from '../loader/realm.ts';
import { TRUE, type Circuit } from './circuit.ts';
import { CAPS, Declined, locate } from './declined.ts';
import { evaluate } from './expressions.ts';
import { Flow, type Join } from './flow.ts';
import { Heap } from './heap.ts';
import { hoistVars } from './hoisting.ts';
import { Host } from './host.ts';
import { Memo } from './memo.ts';
import { callNative } from './natives.ts';
import { bindParameters } from './patterns.ts';
import { executeBlock } from './statements.ts';
import { Cell, Closure, Native, type Scope, type Value } from './values.ts';

/** Where a `break` or `continue` can go. */
export interface Target {
  readonly kind: 'break' | 'continue';
  readonly label: string | undefined;
  readonly join: Join;
  readonly outer: Target | undefined;
}

export interface Context {
  readonly machine: Machine;
  readonly scope: Scope;
  /** The end of the current function. */
  readonly exit: Join;
  readonly targets?: Target;
}

export class Machine {
  readonly flow: Flow;
  readonly host: Host;
  readonly heap: Heap;
  readonly #memo: Memo;
  #depth = 0;
  #statements = 0;

  constructor(circuit: Circuit, realms: readonly Realm<unknown>[]) {
    this.flow = new Flow(circuit);
    this.host = new Host(realms);
    this.heap = new Heap(this.flow, this.host);
    this.#memo = new Memo(this.flow, this.heap);
  }

  countStatement(): void {
    if (++this.#statements > CAPS.statements)
      throw new Declined(`more than ${CAPS.statements} statements to unroll`);
    if (this.#statements % 4096 === 0) this.flow.circuit.checkBudget?.();
  }

  call(callee: Value, args: readonly Value[], receiver?: Value): Value {
    return this.flow.split(callee, (target) => {
      if (target instanceof Closure) {
        const self = this.flow.narrow(receiver);
        const invoke = () => this.#invoke(target, args, self);
        const given: Value[] = [self, ...args];
        return Memo.applies(target, given) ? this.#memo.call(target, given, invoke) : invoke();
      }
      if (target instanceof Native) return callNative(this, target, this.flow.narrow(receiver), args);
      this.flow.throwIf(TRUE);
      return undefined;
    });
  }

  #invoke(closure: Closure, args: readonly Value[], receiver: Value): Value {
    const { node } = closure;
    if (node.async || node.generator) throw new Declined(node.async ? 'an async function' : 'a generator');
    if (this.#depth >= CAPS.callDepth) throw new Declined(`calls nested more than ${CAPS.callDepth} deep`);

    const scope = closure.scope.child();
    if (node.type !== 'ArrowFunctionExpression') scope.variables.set('this', new Cell(receiver, true));
    if (node.type === 'FunctionExpression' && node.id)
      scope.variables.set(node.id.name, new Cell(closure, true));
    this.#depth++;
    try {
      return this.flow.join((exit) => {
        const context = { machine: this, scope, exit };
        bindParameters(node.params, args, context);
        let result: Value;
        if (node.body.type === 'BlockStatement') {
          const vars = hoistVars(node, scope);
          executeBlock(node.body.body, { ...context, scope: vars });
          vars.close();
        } else result = evaluate(node.body, context);
        scope.close();
        return result;
      });
    } catch (error) {
      throw locate(error, node, scope);
    } finally {
      this.#depth--;
    }
  }
}
