// Says what keeps states apart, by comparing some of the latest with some of those half as deep.
import { isObject, read, type Contents } from '../heap/contents.ts';
import { familyOf, KINDS } from '../heap/kinds.ts';
import { partsOf } from '../heap/paths.ts';
import { platformNameOf } from '../heap/platform.ts';
import type { Work } from '../interpreter/drive.ts';
import type { Interpreter } from '../interpreter/interpreter.ts';
import type { Runner } from '../interpreter/runner.ts';
import type { Keying } from './expand.ts';
import { isIgnored, type KeyOptions } from './state-key.ts';

/** Something that keeps states from merging. */
export interface Separator {
  /** `→name` is a variable of a closure. */
  readonly path: string;
  readonly kind: 'opaque' | 'counter' | 'size' | 'values' | 'time' | 'position';
  readonly detail: string;
}

export interface Samples extends Keying {
  readonly earlier: readonly (readonly number[])[];
  readonly latest: readonly (readonly number[])[];
}

/** The values seen at each path, in which all indices count as one. Sizes have paths of their own. */
class Census {
  readonly values = new Map<string, Set<unknown>>();
  readonly sizes = new Map<string, number>();
  readonly opaque = new Map<string, string>();

  constructor(private readonly options: KeyOptions) {}

  add(name: string, { realm, state, memories }: Runner): void {
    const { state: modules, clock, obstacle } = realm;
    const changes = modules?.changes();
    if (!modules || !changes) {
      this.opaque.set(`the modules of the ${name}`, obstacle ?? modules?.obstacle ?? 'their state');
      return;
    }
    const paths = new Map<object, string>();
    const note = (path: string, value: unknown) => {
      if (!isObject(value)) this.values.getOrInsertComputed(path, () => new Set()).add(value);
      else if (!paths.has(value) && !modules.has(value) && platformNameOf(value) === undefined)
        paths.set(value, path);
    };
    const enter = (target: object, path: string, contents: Contents) => {
      const size =
        contents.kind === KINDS.hidden || contents.kind === KINDS.cell
          ? 0
          : contents.slots.length + contents.keys.length;
      this.#noteSize(path, contents.kind === KINDS.map || contents.kind === KINDS.weak ? size / 2 : size);
      for (const [step, value] of partsOf(target, contents)) {
        const isPlatform =
          step === '.__proto__' && familyOf(value as object | null).platformName !== undefined;
        if (!isPlatform && !this.options.ignored.has(step.slice(1)))
          note(path + step.replace(/\[\d+\]/, '[…]'), value);
      }
    };
    note(name, state);
    if (memories) note('rules', memories);
    for (const [resident, contents] of changes) {
      const isLeftOut =
        isIgnored(modules, resident, this.options) ||
        (resident.target === clock.time && !this.options.isTimed);
      if (!isLeftOut) enter(resident.target, modules.pathOf(resident), contents);
    }
    for (const [target, path] of paths) {
      const contents = read(target);
      if (typeof contents === 'string') this.opaque.set(path, contents);
      else enter(target, path, contents);
    }
    // A linked structure grows without any one of its objects growing.
    this.#noteSize(`${name}, as a whole,`, paths.size);
  }

  #noteSize(path: string, size: number): void {
    this.sizes.set(path, Math.max(this.sizes.get(path) ?? 0, size));
  }
}

const extent = (values: Iterable<unknown> = []) =>
  Math.max(
    0,
    ...[...values].map((value) =>
      typeof value === 'string' ? value.length : typeof value === 'number' ? Math.abs(value) : 0,
    ),
  );

function separatorsOf(earlier: Census, latest: Census): Separator[] {
  if (latest.opaque.size > 0)
    return [...latest.opaque].map(([path, detail]) => ({ path, kind: 'opaque', detail }));
  const sizes = [...latest.sizes].flatMap(([path, size]): Separator[] =>
    size > (earlier.sizes.get(path) ?? Infinity)
      ? [{ path, kind: 'size', detail: `has grown to ${size} ${path.endsWith(',') ? 'objects' : 'items'}` }]
      : [],
  );
  const changing = [...latest.values].flatMap(([path, values]): (Separator & { fresh: number })[] => {
    const before = earlier.values.get(path);
    const fresh = [...values].filter((value) => before && !before.has(value)).length;
    if (fresh === 0) return [];
    const reach = extent(values);
    if (path === 'clock.time.elapsed')
      return [{ path: 'the clock', kind: 'time', detail: `is read, and has reached ${reach} ms`, fresh }];
    if (reach <= extent(before) || path === 'clock.seed')
      return [
        {
          path: path.replace('clock.seed', 'Math.random'),
          kind: 'values',
          detail: 'keeps taking new values',
          fresh,
        },
      ];
    const isText = [...values].some((value) => typeof value === 'string' && value.length === reach);
    return [
      {
        path,
        kind: isText ? 'size' : 'counter',
        detail: `has grown to ${reach}${isText ? ' characters' : ''}`,
        fresh,
      },
    ];
  });
  const grown = changing.filter(({ kind }) => kind !== 'values');
  const wholes = sizes.filter(({ path }) => path.endsWith(','));
  const found = [
    ...sizes.filter((size) => !wholes.includes(size)),
    ...grown.sort((a, b) => b.fresh - a.fresh),
    ...wholes,
  ];
  return (found.length > 0 ? found : changing.sort((a, b) => b.fresh - a.fresh)).map(
    ({ path, kind, detail }) => ({ path, kind, detail }),
  );
}

const MOST_SEPARATORS = 5;

export function diagnose(
  interpreter: Interpreter,
  { earlier, latest, isTimed }: Samples,
): Promise<Separator[]> {
  const { execution, cursor, subject, pacer } = interpreter;
  function* censusOf(paths: Samples['latest']): Work<Census> {
    const census = new Census({ isTimed, ignored: new Set(subject.specification.definition.ignore) });
    for (const path of paths) {
      execution.history = path.map((rank, position) => subject.space.event(position, rank));
      cursor.disturb();
      const pending = path.length > 0 ? cursor.seek() : execution.start();
      if (pending) yield pending;
      census.add('model', execution.model);
      if (execution.follower) census.add(execution.reference ? 'reference' : 'oracle', execution.follower);
      if (pacer.shouldPause()) yield;
    }
    return census;
  }
  function* compare(): Work<Separator[]> {
    const found = separatorsOf(yield* censusOf(earlier), yield* censusOf(latest));
    return [...new Map(found.map((separator) => [separator.path, separator])).values()].slice(
      0,
      MOST_SEPARATORS,
    );
  }
  return interpreter.run(compare());
}
