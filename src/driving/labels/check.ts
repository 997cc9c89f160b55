import type { Settings } from '../../base/options.ts';
import { VERSION } from '../../base/package.ts';
import type { Pin } from '../../engine/manifest/manifest.ts';
import { settingsOf } from '../../engine/options.ts';
import { checkOptions, type CheckOptions } from '../options.ts';
import { Cases, type Intake } from './cases.ts';
import type { Case } from './frames.ts';
import { frozenModels } from './frozen.ts';
import { Judge, type Rules } from './judge.ts';
import { judgeCase, type SceneResult, type Verdict } from './problems.ts';
import { judgedRows, unjudgedRows, type EventRow } from './rows.ts';
import { openSource, type Source } from './source.ts';
import { Timeline, type SceneDetail } from './timeline.ts';

export interface CheckedScene extends SceneResult {
  readonly detail?: SceneDetail;
}

export interface CheckResult extends Readonly<Intake> {
  /** False if any scene fails, any part of the input was bad, or most of it was not understood. */
  readonly ok: boolean;
  readonly stepsweep: string;
  readonly source: string;
  readonly rules: Rules;
  /** The hashes of the files of the models that judged. */
  readonly models: Readonly<Record<string, Pin>>;
  readonly tally: Readonly<Record<Verdict, number>>;
  /** How many scenes fail. */
  readonly failed: number;
  /** In the order of the source. */
  readonly scenes: readonly CheckedScene[];
  /** Present if they were asked for. Scenes are in the order of the source, and their events in order of time. */
  readonly rows?: readonly EventRow[];
  /** With `details` or `rows`: the sentences of the scenes that have no verdict. */
  readonly notJudged?: readonly EventRow[];
}

/** `visit` sees each case that was judged, for work that needs its frames too. */
export async function checkEach(
  source: Source,
  settings: Partial<Settings<typeof checkOptions>>,
  visit?: (found: Case, cases: Cases) => void,
): Promise<CheckResult> {
  const { rules = 'default', failOn, details } = settings;
  const [cases, judge] = [new Cases(source), new Judge(rules, await frozenModels())];
  const scenes: CheckedScene[] = [];
  const tally = { contradiction: 0, insufficient: 0, consistent: 0 };
  const rows: EventRow[][] | undefined = settings.rows ? [] : undefined;
  const notJudged: EventRow[][] | undefined = details || rows ? [] : undefined;
  await cases.forEach(
    (found, unrecognised) => {
      const timeline = details ? new Timeline(found) : undefined;
      const scene = judgeCase(judge, found, source.name, timeline?.mark);
      visit?.(found, cases);
      scenes.push(timeline ? { ...scene, detail: timeline.detail } : scene);
      tally[scene.verdict]++;
      rows?.push(judgedRows(found, scene, unrecognised, failOn !== 'insufficient'));
    },
    (keys, cause) => {
      const skipped = notJudged ? unjudgedRows(keys, cause) : [];
      rows?.push(skipped);
      notJudged?.push(skipped);
    },
  );
  cases.conclude(scenes.length, 'judged');
  const failed = scenes.filter(({ verdict, expectation }) =>
    expectation ? !expectation.met : verdict === 'contradiction' || verdict === failOn,
  ).length;
  const ok = failed === 0 && cases.ok;
  return {
    ok,
    stepsweep: VERSION,
    source: source.name,
    rules,
    models: judge.pins,
    tally,
    failed,
    ...cases.intake,
    scenes,
    ...(rows && { rows: rows.flat() }),
    ...(notJudged && { notJudged: notJudged.flat() }),
  };
}

/** Judges every scene of a file of frames or of sentences. */
export async function check(options: CheckOptions): Promise<CheckResult> {
  const settings = settingsOf(checkOptions, options, 'check');
  return checkEach(await openSource(settings), settings);
}
