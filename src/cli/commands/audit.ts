import { ExitStatus } from '../../base/errors.ts';
import type { Audit } from '../../engine/audit/audit.ts';
import { command } from '../command.ts';
import { optional } from '../flags.ts';
import { auditOptions } from '../../engine/options.ts';
import { flagsOf, optionsFrom } from '../options.ts';
import { Progress } from '../progress.ts';

const section = (title: string, items: readonly string[] = []) =>
  items.length > 0 ? [`${title}:`, ...items.map((item) => `  - ${item}`)] : [];

function conclusion({ run }: Audit): string[] {
  if (!run) return ['OK: the pins hold.'];
  const verdict = run.ok ? 'and it passed' : 'and it FAILED';
  return [
    run.complete
      ? `OK: the run is sound, ${verdict}.`
      : 'The shard is sound, but has no verdict until it is merged.',
    `SHA-256: ${run.digest}`,
  ];
}

export default command({
  name: 'audit',
  summary: "Verify a finished run, or a manifest's pins",
  examples: [
    ['audit run', 'Verify a run, recomputing a sample'],
    ['audit run --full', 'Recompute all of it'],
  ],
  inputs: {
    target: optional("A run's folder or a manifest [default: the paper's manifest]"),
    ...flagsOf(auditOptions),
  },
  async run(given) {
    const { audit } = await import('../../engine/audit/audit.ts');
    const result = await new Progress().watch((hooks) =>
      audit({ ...optionsFrom(auditOptions, given), target: given.target, ...hooks }),
    );
    const text = () => [
      ...section('The run says', result.run?.claims),
      ...section('Verified', result.verified),
      ...section('Only sampled', result.sampled),
      ...section('Not verified', result.notVerified),
      ...(result.note ? [result.note] : []),
      ...conclusion(result),
    ];
    return { status: result.ok ? ExitStatus.ok : ExitStatus.unfinished, json: result, text };
  },
});
