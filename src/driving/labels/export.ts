// Fills the packaged UPPAAL observers in with the events of a case.
import { join } from 'node:path';
import { badInput } from '../../base/errors.ts';
import { writeNewFiles } from '../../base/files.ts';
import { grouped } from '../../base/text.ts';
import { fillIn } from '../../engine/uppaal/fill.ts';
import { settingsOf } from '../../engine/options.ts';
import { exportOptions, type ExportOptions } from '../options.ts';
import { Cases, type Intake } from './cases.ts';
import type { Case } from './frames.ts';
import { frozenObservers, type FrozenObserver, type ModelName } from './frozen.ts';
import { eventOf, movesOf, scenesOf, slotsOf, type Move, type PaperRules } from './moves.ts';
import { openSource } from './source.ts';

export interface ExportedModel {
  readonly case: string;
  readonly rules: PaperRules;
  readonly folder: string;
  /** The id of the obligation in each slot, and of the event at each index. */
  readonly obligations: readonly string[];
  readonly events: readonly string[];
}

export interface ExportResult extends Readonly<Intake> {
  /** False if any part of the input was bad, or most of it was not understood. */
  readonly ok: boolean;
  readonly models: readonly ExportedModel[];
}

/** Plain UPPAAL integers index the inputs. */
const MAX_OBSERVATIONS = 32_767;

export class Exporter {
  constructor(private readonly observers: Readonly<Record<ModelName, FrozenObserver>>) {}

  /** The text of model.xml and queries.q. */
  fill(moves: readonly Move[], rules: PaperRules) {
    const { observer, adapter } = this.observers[rules === 'condition' ? rules : 'boundary'];
    const obligations = slotsOf(moves);
    // UPPAAL has no empty arrays, so a case with no obligation gets a slot that nothing creates.
    const slots = obligations.length > 0 ? obligations : [{ id: '' }];
    const parameters = { obligations: slots.length };
    const encoded = moves.map((move) => adapter.encode(eventOf(move, slots, rules), parameters));
    const inputs = adapter.inputs.map((name) => [name, encoded.flatMap((event) => event[name])] as const);
    return {
      model: fillIn(observer, { ...adapter.sizes(parameters, moves.length), ...Object.fromEntries(inputs) }),
      queries: observer.queries.map(({ text }) => `${text}\n`).join(''),
      obligations: obligations.map(({ id }) => id),
      events: moves.map(({ event }) => event.event_id),
    };
  }
}

function partsOf(found: Case, chosen: PaperRules | undefined, place: string) {
  const moves = movesOf(found);
  if (moves.length * Math.max(slotsOf(moves).length, 1) > MAX_OBSERVATIONS)
    throw badInput(
      `${place}, case ${found.case_id}: events times obligations is over the limit of ${grouped(MAX_OBSERVATIONS)}`,
    );
  const scenes = scenesOf(moves);
  const rules = chosen ?? (scenes.length > 1 ? 'boundary' : 'condition');
  if (rules !== 'condition' || scenes.length === 1) return [{ name: found.case_id, moves, rules }];
  // The condition model starts afresh at each scene.
  return scenes.map((scene) => ({
    name: `${found.case_id}.${scene[0].event.scene_id ?? ''}`,
    moves: scene,
    rules,
  }));
}

/** Gives folder names that are safe, and distinct even where letter case is ignored. */
function folderNamer(): (id: string) => string {
  const uses = new Map<string, number>();
  return (id) => {
    const name = id.replace(/[^\w.-]|^[.-]/g, '_').slice(0, 100);
    const count = (uses.get(name.toLowerCase()) ?? 0) + 1;
    uses.set(name.toLowerCase(), count);
    return count === 1 ? name : `${name}~${count}`;
  };
}

/** Writes model.xml and queries.q for each case of a frames file. */
export async function exportModels(options: ExportOptions): Promise<ExportResult> {
  const settings = settingsOf(exportOptions, options, 'export');
  const source = await openSource(settings);
  const [cases, exporter, folderFor] = [
    new Cases(source),
    new Exporter(await frozenObservers()),
    folderNamer(),
  ];
  const models: ExportedModel[] = [];
  const files = new Map<string, string>();
  await cases.forEach((found) => {
    for (const { name, moves, rules } of partsOf(found, settings.rules, source.name)) {
      const { model, queries, ...ids } = exporter.fill(moves, rules);
      const folder = join(settings.out, folderFor(name));
      files.set(join(folder, 'model.xml'), model).set(join(folder, 'queries.q'), queries);
      models.push({ case: found.case_id, rules, folder, ...ids });
    }
  });
  cases.conclude(models.length, 'exported');
  writeNewFiles(files);
  return { ok: cases.ok, ...cases.intake, models };
}
