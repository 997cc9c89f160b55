import { ExitStatus } from '../../base/errors.ts';
import { command } from '../command.ts';
import { proveOptions } from '../../engine/options.ts';
import { defaultOut, manifestOf, optionsFrom, withSubject } from '../options.ts';
import { Progress } from '../progress.ts';
import { proofView } from '../views/proof.ts';

export default command({
  name: 'prove',
  summary: 'Decide and count every sequence at lengths that no sweep can reach, or of any length',
  examples: [
    ['prove queue.ts --every-length', 'Explore the states of a subject until no new one appears'],
    ['prove --suite condition-2 --length 64', 'About 10^160 sequences'],
    [
      'prove --suite boundary-1 --length 16 --aiger circuit.aig',
      'Also write the circuit for an outside checker',
    ],
  ],
  inputs: withSubject(proveOptions),
  async run(given) {
    const { prove } = await import('../../engine/prove/prove.ts');
    const { out = defaultOut('prove'), ...options } = optionsFrom(proveOptions, given);
    const result = await new Progress().watch((hooks) =>
      prove({ ...options, manifest: manifestOf(given), out, ...hooks }),
    );
    const isRefuted = result.suites.some(({ failures }) => failures.length > 0);
    const status = result.ok ? ExitStatus.ok : isRefuted ? ExitStatus.finding : ExitStatus.unfinished;
    return { status, json: { ...result, out }, text: () => proofView(result, out) };
  },
});
