// The commands that no other section times through both the command line and the library.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as library from 'stepsweep';
import { frames, oneScene } from './inputs.ts';
import { compare, count, heading, scratch, SIDE_BY_SIDE } from './measure.ts';

const paper = { manifest: library.PAPER_MANIFEST };
let folders = 0;
const fresh = () => join(scratch, `folder-${folders++}`);

async function storedRuns(label: string, options: library.SweepOptions): Promise<void> {
  const [whole, ...runs] = [fresh(), fresh(), fresh(), fresh()];
  await library.sweep({ ...options, out: whole });
  for (const [index, out] of runs.entries())
    await library.sweep({ ...options, out, shard: { index, count: runs.length } });
  await compare(`\`audit\`, ${label}`, `audit ${whole}`, () => library.audit({ target: whole }));
  await compare(`\`audit --full\`, ${label}`, `audit ${whole} --full`, () =>
    library.audit({ target: whole, full: true }),
  );
  await compare(`\`merge\`, ${label}`, `merge ${runs.join(' ')} --out results/merged`, () =>
    library.merge({ runs, out: fresh() }),
  );
  await compare(`\`replay\`, ${label}`, `replay ${whole} --record 1800`, () =>
    library.replay({ from: whole, record: 1800 }),
  );
}

export async function commands(): Promise<void> {
  heading('Other commands', ...SIDE_BY_SIDE);
  await compare("`sweep`, the paper's manifest", 'sweep', () => library.sweep(paper));
  await compare("`prove`, the paper's manifest", 'prove', () => library.prove(paper));
  await compare('`paper`', 'paper', () => library.paper());
  await compare('`init`', 'init results/project', () => library.init(fresh()));
  const project = fresh();
  const [subject] = library.init(project);
  const manifest = join(project, 'manifest.json');
  writeFileSync(
    manifest,
    JSON.stringify({ format: 1, suites: [{ name: 'starter', subject: 'subject.ts' }] }),
  );
  await compare('`pin`', `pin ${manifest}`, () => library.pin(manifest));
  await compare("`mutate`, `init`'s project", `mutate ${subject}`, () => library.mutate({ subject }));
  for (const runs of [500, 5000])
    await compare(`\`fuzz\`, ${count(runs)} runs`, `fuzz --suite boundary-1 --runs ${runs}`, () =>
      library.fuzz({ suite: 'boundary-1', runs }),
    );
  await storedRuns("the paper's run", paper);
  await storedRuns('100,000 records of 11 billion sequences', {
    suite: 'p4-control',
    set: { obligations: 2 },
    length: 4,
  });
  for (const cases of [100, 1000]) {
    const file = frames(cases * 5);
    await compare(`\`export\`, ${count(cases)} cases`, `export ${file}`, () =>
      library.exportModels({ file, out: fresh() }),
    );
  }
  for (const obligations of [4, 140]) {
    const [{ folder, events }] = (await library.exportModels({ file: oneScene(obligations), out: fresh() }))
      .models;
    const model = join(folder, 'model.xml');
    await compare(
      `\`verify\`, ${events.length} events of ${obligations} obligations`,
      `verify ${model}`,
      () => library.verify({ model }),
    );
  }
}
