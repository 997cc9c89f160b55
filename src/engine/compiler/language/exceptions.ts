// `try` is made of joins: a throw leaves for its handler's, and `finally` stands in every way out.
import type * as ES from 'estree';
import { TRUE } from '../circuit/circuit.ts';
import type { Flow, Join } from './flow.ts';
import type { Context, Target } from './machine.ts';
import { bind, declare } from './patterns.ts';
import { executeBlock } from './statements.ts';
import type { Value } from '../values/values.ts';

/** Runs `body`, and then `onArrival` on just those paths that left it for the join that it was given. */
function intercept(flow: Flow, body: (join: Join) => void, onArrival: (value: Value) => void): void {
  flow.block((done) => {
    const value = flow.join((join) => {
      body(join);
      if (flow.alive) flow.leave(done);
      return undefined;
    });
    if (flow.alive) onArrival(value);
  });
}

function catching(flow: Flow, body: () => void, onThrow: (thrown: Value) => void): void {
  const outer = flow.handler;
  const handling = (join: Join) => {
    flow.handler = Object.assign(join, { catches: true });
    try {
      body();
    } finally {
      flow.handler = outer;
    }
  };
  intercept(flow, handling, onThrow);
}

function tryAndCatch({ block, handler }: ES.TryStatement, context: Context): void {
  const body = () => executeBlock(block.body, context);
  if (!handler) {
    body();
    return;
  }
  const { flow } = context.machine;
  catching(flow, body, (thrown) => {
    // One throw can reach many handlers, so its own witness is not enough.
    flow.branches.at(handler, () => flow.branches.note(0, flow.path));
    const inner = { ...context, scope: context.scope.child() };
    if (handler.param) {
      declare(handler.param, inner.scope, false);
      bind(handler.param, thrown, inner, 'declare');
    }
    executeBlock(handler.body.body, inner);
  });
}

export function executeTry(node: ES.TryStatement, context: Context): void {
  const { flow } = context.machine;
  const { finalizer } = node;
  if (!finalizer) {
    tryAndCatch(node, context);
    return;
  }
  const finallyThen = (goOn: (value: Value) => void) => (value: Value) => {
    executeBlock(finalizer.body, context);
    if (flow.alive) goOn(value);
  };
  const divert = (join: Join, body: (detour: Join) => void) =>
    intercept(
      flow,
      body,
      finallyThen((value) => flow.leave(join, value)),
    );
  function divertTargets(targets: Target | undefined, body: (detours: Target | undefined) => void): void {
    if (!targets) body(undefined);
    else
      divertTargets(targets.outer, (outer) =>
        divert(targets.join, (join) => body({ ...targets, join, outer })),
      );
  }
  divert(context.exit, (exit) =>
    divertTargets(context.targets, (targets) =>
      catching(
        flow,
        () => tryAndCatch(node, { ...context, exit, targets }),
        finallyThen((value) => flow.throwIf(TRUE, { value })),
      ),
    ),
  );
  if (flow.alive) executeBlock(finalizer.body, context);
}
