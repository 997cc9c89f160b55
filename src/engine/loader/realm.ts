// One side of a subject: its own copy of the modules, its own clock, and the way back to how they were after loading.
import { getBuiltinModule } from 'node:process';
import { runInThisContext } from 'node:vm';
import { withDeadline } from '../../base/deadline.ts';
import { badInput, describeThrown, StepsweepError } from '../../base/errors.ts';
import { Clock, type Source } from '../environment/clock.ts';
import { mayReadLastMatch } from '../environment/last-match.ts';
import { keepingGlobals, type OwnGlobals } from '../environment/own-globals.ts';
import { running, type Tenant } from '../environment/running.ts';
import { NeverSettles, settle, type Pending } from '../environment/settle.ts';
import { acceptGlobals, changedGlobal, watchClasses } from '../heap/global-state.ts';
import { ModuleState } from '../heap/module-state.ts';
import { nameGlobals } from '../heap/platform.ts';
import { expectAnything, unusual } from '../heap/unusual.ts';
import { ListedWeakMap, ListedWeakSet } from '../heap/weak.ts';
import { Host } from './host.ts';
import type { Instrumented } from './instrument.ts';
import { HOST } from './script.ts';

type Exports = Host['entries'];
type Run = (host: Host) => () => Promise<void>;

/** `instrumented` is put back in place after each sequence. `plain` is the code as written, and is loaded afresh. */
export type Mode = 'instrumented' | 'plain';

let compiled = 0;

/** V8 shares what it has learnt among scripts of one name, and two copies of a class would make every call polymorphic. */
function compile(code: string, variables: Readonly<Record<string, unknown>>): Run {
  const source = `(function (${Object.keys(variables).join()}) { return ${code} })`;
  const bind = runInThisContext(source, { filename: `subject-${compiled++}.js` }) as (
    ...values: unknown[]
  ) => Run;
  return bind(...Object.values(variables));
}

/** The functions that the engine calls, which are one or two levels down in a definition. */
export function functionsIn(definition: unknown, path = '', depth = 2): [string, unknown][] {
  if (typeof definition === 'function') return [[path.slice(1), definition]];
  const parts = depth > 0 && definition ? Object.entries(definition) : [];
  return parts.flatMap(([key, part]) => functionsIn(part, `${path}.${key}`, depth - 1));
}

export class Realm<Definition> implements Tenant {
  definition!: Definition;
  isLoading = true;
  clock = new Clock();
  globals: OwnGlobals = {};
  /** Undefined in plain mode. */
  state: ModuleState | undefined;
  /** What the code has asked for since it was loaded. */
  readonly used = new Set<Source>();
  /** For each probe, whether it has run since loading. */
  readonly ran: Uint8Array;
  ranWhileLoading = new Uint8Array();
  /** Why it is loaded afresh for each sequence, although it was instrumented. */
  obstacle: string | undefined;
  readonly mayReadLastMatch: boolean;
  staleRead: string | undefined;

  #host: Host | undefined;
  #run: Run | undefined;
  #evaluated = false;
  #hasNewCoverage = false;

  /** Without a script, `define` gives code that is loaded already, and only the clock can be put back. */
  constructor(
    readonly script: Instrumented | undefined,
    private readonly define: (entries: Exports) => Definition,
    private mode: Mode,
  ) {
    this.ran = new Uint8Array(script?.probes.length ?? 0);
    this.mayReadLastMatch = !script || mayReadLastMatch(script.code);
  }

  use(source: Source): Clock {
    if (!this.isLoading && !this.used.has(source)) {
      this.used.add(source);
      this.state?.expose(this.clock);
    }
    return this.clock;
  }

  require(specifier: string): unknown {
    return this.#host ? this.#host.require(specifier) : getBuiltinModule(specifier);
  }

  async load(): Promise<void> {
    const { script, mode } = this;
    this.isLoading = true;
    this.clock = new Clock();
    this.state = undefined;
    const host = script && new Host(script, this.#reach, (exports) => this.state?.expose(exports));
    this.#host = host;
    const { symbolKeys, namedElements } = unusual;
    if (host) await keepingGlobals((this.globals = {}), () => this.#runModules(script, host));
    this.definition = this.define(host?.entries ?? []);
    this.isLoading = false;
    if (host) host.isLoading = false;
    this.#evaluated ||= host?.usesVm === true;
    // What a module adds to the globals while it loads is no state.
    acceptGlobals();
    if (mode === 'plain' || this.#evaluated) expectAnything();
    if (mode === 'plain') return;

    const { closures = [], namespaces = new Set() } = host ?? {};
    const called = host ? functionsIn(this.definition) : [];
    const roots = { ...Object.fromEntries(called), clock: this.clock, globalThis: this.globals };
    this.state = new ModuleState({ roots, closures, namespaces, evaluated: this.#evaluated });
    for (const [, callable] of called) this.state.expose(callable);
    if (Reflect.ownKeys(this.globals).length > 0) this.state.expose(this.globals);
    this.ranWhileLoading = this.ran.slice();
    this.ran.fill(0);
    // What loading made has been read in full, and matters again only once it is exposed.
    if (host && !this.#evaluated && !host.usesNode) Object.assign(unusual, { symbolKeys, namedElements });
  }

  /** Puts the modules and the clock back as they were after loading. */
  reset(): Pending {
    this.review();
    if (this.state?.restore()) return undefined;
    this.obstacle ??= this.state?.obstacle;
    this.#requireSameGlobals();
    if (this.mode === 'instrumented') [this.mode, this.#run] = ['plain', undefined];
    return this.load();
  }

  /** Looks for state in unlikely places, if code has run that never ran before. */
  review(): void {
    if (!this.#hasNewCoverage) return;
    this.#hasNewCoverage = false;
    this.state?.reviewCode();
    this.#requireSameGlobals();
  }

  /** Throws if something changed that was not being put back, so that the work since the last call is in doubt. */
  requireNoLeak(): void {
    this.review();
    this.#requireSameGlobals();
    const changed = this.state?.reviewCode();
    if (changed !== undefined)
      throw badInput(`${changed} keeps state between sequences, and it could not be put back`);
  }

  #requireSameGlobals(): void {
    if (this.staleRead !== undefined)
      throw badInput(
        `the subject reads ${this.staleRead} with no match in the same call. Keep the match in a variable`,
      );
    const changed = changedGlobal();
    if (changed === undefined) return;
    throw badInput(
      `the subject changes ${changed}, which would leak between sequences and between the two sides. Keep that state in a module`,
    );
  }

  readonly #reach = (probe: number): void => {
    const { probes, sites } = this.script as Instrumented;
    const { site, evaluates } = probes[probe];
    this.ran[probe] = 1;
    this.#hasNewCoverage = true;
    this.#evaluated ||= evaluates === true;
    if (!this.state) return;
    if (evaluates) expectAnything();
    if (evaluates) this.state.obstacle ??= 'code that was made from a string';
    if (site !== undefined) this.state.exposeSite(sites[site]);
  };

  async #runModules(script: Instrumented, host: Host): Promise<void> {
    const revealing = { [`${HOST}Ran`]: this.ran, WeakMap: ListedWeakMap, WeakSet: ListedWeakSet };
    const name = script.entries.join(', ');
    try {
      const isFirst = this.#run === undefined;
      if (isFirst) {
        nameGlobals(script.globals);
        watchClasses(script.globals);
      }
      this.#run ??=
        this.mode === 'plain' ? compile(script.code, {}) : compile(script.instrumented, revealing);
      running.tenant = this;
      const run = this.#run(host);
      // A deadline starts a thread, which takes far longer than loading most modules again.
      await settle(isFirst ? withDeadline(run, () => `${name}, while loading,`) : run(), this.clock);
    } catch (error) {
      if (error instanceof StepsweepError) throw error;
      throw badInput(
        `${name}, while loading: ${error instanceof NeverSettles ? 'a top-level await never ends' : describeThrown(error)}`,
      );
    } finally {
      running.tenant = undefined;
    }
  }
}
