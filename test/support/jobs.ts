import { Job } from '../../src/engine/workers/job.ts';
import { bundle } from '../../src/engine/loader/bundle.ts';

/** A job from files held in memory. */
export function jobOf(files, suite = {}) {
  const sources = {
    files: new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
    packages: {},
    packageRoots: [],
  };
  const base = {
    name: 'test',
    enumerator: 'events.ts',
    model: 'model.ts',
    oracle: 'oracle.ts',
    must: 'conform',
  };
  return new Job(bundle({ ...base, parameters: {}, length: 2, ...suite }, sources));
}
