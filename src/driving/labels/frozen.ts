// The packaged models and observers, from the same loader and under the same pins as in a sweep.
import { decodeText } from '../../base/files.ts';
import { internalError } from '../../base/errors.ts';
import { packaged } from '../../base/package.ts';
import { bundleModules } from '../../engine/loader/bundle.ts';
import { Linker } from '../../engine/loader/link.ts';
import type { Pin } from '../../engine/manifest/manifest.ts';
import { openManifest, pinsOf } from '../../engine/manifest/pins.ts';
import { PAPER_MANIFEST } from '../../engine/manifest/selection.ts';
import { loadModel, type Model } from '../../engine/subject/subject.ts';
import type { Adapter } from '../../engine/uppaal/as-model.ts';
import { readObserver, type Observer } from '../../engine/uppaal/observer.ts';

export type ModelName = 'condition' | 'boundary';

function suiteOf(manifest: string, name: string) {
  const { suites, sources } = openManifest(manifest);
  const suite = suites.find((candidate) => candidate.name === name);
  if (!suite?.model || !suite.uppaal) throw internalError(`${manifest} has no model and adapter for ${name}`);
  return { model: suite.model, uppaal: suite.uppaal, sources };
}

/** A model, and the pin of each file that it runs. */
export function frozenModel(name: ModelName): { model: Model; pins: Record<string, Pin> } {
  const { model, sources } = suiteOf(PAPER_MANIFEST, `${name}-1`);
  const modules = bundleModules([model], sources);
  const pins = Object.entries(pinsOf(sources)).filter(([file]) => file in modules.modules);
  return { model: loadModel(new Linker(modules), model), pins: Object.fromEntries(pins) };
}

export function frozenObserver(name: ModelName): { observer: Observer; adapter: Adapter } {
  const { model, uppaal, sources } = suiteOf(packaged('manifests/observers.json'), `${name}-xml-1`);
  return {
    observer: readObserver(model, decodeText(sources.files.get(model) ?? new Uint8Array(), model)),
    adapter: new Linker(bundleModules([uppaal], sources)).load(uppaal) as unknown as Adapter,
  };
}
