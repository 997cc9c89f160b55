// npm run bench [-- SECTION...]
import { availableParallelism, cpus } from 'node:os';
import { annotations, modelOutputs, page } from './annotations.ts';
import { bugs } from './bugs.ts';
import { commands } from './commands.ts';
import { compiling } from './compiling.ts';
import { explore } from './explore.ts';
import { everyLength, proving } from './proofs.ts';
import { scalar } from './scalar.ts';
import { fuzzing, mutation, otherSubjects, program } from './subjects.ts';
import { againstBaseline, engines, journalling, scaling } from './sweeps.ts';

const SECTIONS: Record<string, () => void | Promise<void>> = {
  baseline: againstBaseline,
  engines,
  scaling,
  journalling,
  compiling,
  scalar,
  fuzzing,
  subjects: otherSubjects,
  program,
  mutation,
  proving,
  unbounded: everyLength,
  explore,
  bugs,
  commands,
  annotations,
  rollouts: modelOutputs,
  page,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in SECTIONS));
if (unknown) {
  console.error(`There is no section ${unknown}. The sections are: ${Object.keys(SECTIONS).join(', ')}`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) await SECTIONS[name]();
