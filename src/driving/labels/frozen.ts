// The packaged models and observers, from the same loader and under the same pins as in a sweep.
import { internalError } from '../../base/errors.ts';
import { packaged } from '../../base/package.ts';
import type { Pin } from '../../engine/manifest/manifest.ts';
import { openManifest, pinsOf } from '../../engine/manifest/pins.ts';
import { PAPER_MANIFEST } from '../../engine/options.ts';
import { fromModelModule } from '../../engine/subject/adapters.ts';
import type { Model } from '../../engine/subject/define.ts';
import { scriptOf, textOf } from '../../engine/subject/linked.ts';
import { loadModule } from '../../engine/subject/subject.ts';
import type { Adapter } from '../../engine/uppaal/as-model.ts';
import { readObserver, type Observer } from '../../engine/uppaal/observer.ts';

export type ModelName = 'condition' | 'boundary';

export interface FrozenModel {
  readonly model: Model;
  /** The pin of each file that it runs. */
  readonly pins: Record<string, Pin>;
}

export interface FrozenObserver {
  readonly observer: Observer;
  readonly adapter: Adapter;
}

function suiteOf(manifest: string, name: string) {
  const { suites, sources } = openManifest(manifest);
  const suite = suites.find((candidate) => candidate.name === name);
  if (!suite?.model || !suite.uppaal) throw internalError(`${manifest} has no model and adapter for ${name}`);
  return { model: suite.model, uppaal: suite.uppaal, sources };
}

async function frozenModel(name: ModelName): Promise<FrozenModel> {
  const { model, sources } = suiteOf(PAPER_MANIFEST, `${name}-1`);
  const script = await scriptOf([model], sources);
  const { definition } = await loadModule(script, (exports) => fromModelModule(exports, model, {}));
  const pins = Object.entries(pinsOf(sources)).filter(([file]) => script.paths.has(file));
  return { model: definition.machine as Model, pins: Object.fromEntries(pins) };
}

async function frozenObserver(name: ModelName): Promise<FrozenObserver> {
  const { model, uppaal, sources } = suiteOf(packaged('manifests/observers.json'), `${name}-xml-1`);
  const { definition } = await loadModule(
    await scriptOf([uppaal], sources),
    (exports) => exports as unknown as Adapter,
  );
  return { observer: readObserver(model, textOf(model, sources)), adapter: definition };
}

async function both<T>(load: (name: ModelName) => Promise<T>): Promise<Record<ModelName, T>> {
  const [condition, boundary] = await Promise.all([load('condition'), load('boundary')]);
  return { condition, boundary };
}

let models: Promise<Record<ModelName, FrozenModel>> | undefined;
let observers: Promise<Record<ModelName, FrozenObserver>> | undefined;

// Each is loaded once, since that takes longer than judging a small file does.
export const frozenModels = () => (models ??= both(frozenModel));
export const frozenObservers = () => (observers ??= both(frozenObserver));
