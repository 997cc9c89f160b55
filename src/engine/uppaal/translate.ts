// An observer's declarations as JavaScript. This is the only meaning that UPPAAL's language has here:
// sweeps on both engines and `verify` all run this text.
import type { Observer } from './observer.ts';
import { Output, Scope } from './scope.ts';
import { declare } from './statements.ts';

/**
 * The code calls runtime.ts, and three functions that its user must provide:
 * `setting(name)` may replace a constant, `isInput(name)` leaves an array to be fed, and `listed` is
 * given each array's initialiser. It defines `create()`, which gives the initial state.
 */
export class Translation {
  readonly output = new Output();
  readonly globals: Scope;
  readonly template: Scope;

  constructor({ source, globals, locals }: Observer) {
    this.globals = new Scope(source, this.output);
    this.template = this.globals.child();
    for (const declaration of globals) declare(declaration, this.globals);
    for (const declaration of locals) declare(declaration, this.template);
  }

  /** The whole text, followed by `ending`. Statements are on the lines that they have in the file. */
  code(ending: string): string {
    const state = [...this.output.state].map(([key, { type, constant, at }]) => {
      const copy = `make(${type.code}, g.${key}, ${at})`;
      return `${key}: ${constant ? `isInput('${key}') ? ${copy} : g.${key}` : copy}`;
    });
    let line = 1;
    const body = this.output.statements.join(' ').replace(/\/\*(\d+)\*\//g, (_, wanted: string) => {
      const breaks = Math.max(Number(wanted) - line, 0);
      line += breaks;
      return '\n'.repeat(breaks);
    });
    return `${body} function create() { return { ${state.join()} }; } ${ending}`;
  }
}
