import { Job } from '../../src/engine/workers/job.ts';

export const sourcesOf = (files) => ({
  files: new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  modules: new Map(),
  packages: {},
  paths: new Map(),
});

/** A job from files held in memory: a subject.ts, or else three modules. */
export function jobOf(files, suite = {}) {
  const modules =
    'subject.ts' in files
      ? { subject: 'subject.ts' }
      : { enumerator: 'events.ts', model: 'model.ts', oracle: 'oracle.ts' };
  return Job.of(
    { name: 'test', ...modules, must: 'conform', parameters: {}, length: 2, ...suite },
    { sources: sourcesOf(files) },
  );
}
