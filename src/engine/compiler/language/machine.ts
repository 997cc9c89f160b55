// Symbolic execution of a subject's functions.
import type * as ES from 'estree';
import type { Realm } from '../../loader/realm.ts';
import { isFunction } from '../../loader/syntax.ts';
import { TRUE, type Circuit } from '../circuit/circuit.ts';
import { isStaticMember } from './classes.ts';
import { CAPS, Declined, locate } from '../declined.ts';
import { evaluate } from './expressions.ts';
import { Flow, type Join } from './flow.ts';
import { Store } from './store.ts';
import { declareArguments, hoistVars } from './hoisting.ts';
import { Host } from './host.ts';
import { Memo } from './memo.ts';
import { callNative } from '../built-ins/natives.ts';
import { bindParameters } from './patterns.ts';
import { executeBlock } from './statements.ts';
import { Cell, Closure, Native, type Scope, type Value } from '../values/values.ts';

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
  readonly store: Store;
  readonly #memo: Memo;
  #depth = 0;
  #statements = 0;

  constructor(circuit: Circuit, realms: readonly Realm<unknown>[]) {
    this.flow = new Flow(circuit);
    this.host = new Host(realms);
    this.store = new Store(this.flow, this.host, (callee, args, receiver) =>
      this.call(callee, args, receiver),
    );
    this.#memo = new Memo(this.flow, this.store);
  }

  countStatement(): void {
    if (++this.#statements > CAPS.statements)
      throw new Declined(`more than ${CAPS.statements} statements to unroll`);
    if (this.#statements % 4096 === 0) this.flow.circuit.checkBudget?.();
  }

  call(callee: Value, args: readonly Value[], receiver?: Value): Value {
    const { flow } = this;
    return flow.split(callee, (target) => {
      if (target instanceof Native) return callNative(this, target, flow.narrow(receiver), args);
      if (!(target instanceof Closure && isFunction(target.node))) {
        flow.throwIf(TRUE);
        return undefined;
      }
      const self = flow.narrow(receiver);
      const invoke = () => this.invoke(target, args, self);
      const given: Value[] = [self, ...args];
      // A remembered call keeps only whether it threw, and not what.
      return !flow.handler && Memo.applies(target, given) ? this.#memo.call(target, given, invoke) : invoke();
    });
  }

  /** `finish` is given what was returned, and `this` as it then is. */
  invoke(
    closure: Closure,
    args: readonly Value[],
    receiver: Value,
    newTarget?: Closure,
    finish?: (result: Value, self: Value) => Value,
  ): Value {
    const node = closure.node as ES.Function;
    if (node.async || node.generator) throw new Declined(node.async ? 'an async function' : 'a generator');
    if (this.#depth >= CAPS.callDepth) throw new Declined(`calls nested more than ${CAPS.callDepth} deep`);

    const scope = closure.scope.child();
    const self = new Cell(receiver, true);
    if (node.type !== 'ArrowFunctionExpression') {
      scope.variables.set('this', self);
      scope.frame = { isStatic: isStaticMember(closure), newTarget };
      declareArguments(node, args, scope);
    }
    if (node.type === 'FunctionExpression' && node.id)
      scope.variables.set(node.id.name, new Cell(closure, true));
    this.#depth++;
    try {
      const returned = this.flow.join((exit) => {
        const context = { machine: this, scope, exit };
        bindParameters(node.params, args, context);
        let result: Value;
        if (node.body.type === 'BlockStatement') {
          const vars = hoistVars(node, scope);
          executeBlock(node.body.body, { ...context, scope: vars }, true);
          vars.close();
        } else result = evaluate(node.body, context);
        if (!finish) scope.close();
        return result;
      });
      return finish ? finish(returned, this.flow.read(self)) : returned;
    } catch (error) {
      throw locate(error, node, scope);
    } finally {
      this.#depth--;
    }
  }
}
