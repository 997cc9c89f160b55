import { counted } from '../../base/text.ts';
import type { Trace } from '../../engine/results/trace.ts';
import type { Bounds } from '../../engine/mutation/bounds.ts';
import type { MutantResult, MutatedModel } from '../../engine/mutation/mutate.ts';
import { command, statusOf } from '../command.ts';
import { mutateOptions } from '../../engine/options.ts';
import { manifestOf, optionsFrom, withSubject } from '../options.ts';
import { Progress } from '../progress.ts';
import { show, showParameters, traceText } from '../../engine/results/trace-text.ts';

const showBounds = ({ parameters, length }: Bounds) =>
  `${showParameters(parameters)} length=${length}`.trim();

const showKill = ({ parameters, steps, rank }: Trace) => [
  `at ${showBounds({ parameters, length: steps.length })}, by rank ${rank}:`,
  ...steps.map(({ event }) => `  ${show(event)}`),
];

function statusText(mutant: MutantResult): [verdict: string, ...details: string[]] {
  if (mutant.status === 'killed') return ['killed', ...showKill(mutant.shortest)];
  if (mutant.status === 'broken') return ['not scored:', mutant.cause];
  const { proof } = mutant;
  if (proof.kind === 'gap') return ['SURVIVED, a real gap: it is killed only', ...showKill(proof.shortest)];
  if (proof.kind === 'undecided') return ['SURVIVED, undecided:', proof.cause];
  if (proof.everyLength) return ['survived, and proved equivalent', 'for every length'];
  return ['survived, and proved equivalent up to', proof.upTo.map(showBounds).join(' and ')];
}

function view({
  model,
  suites,
  mutants,
  killed,
  survived,
  equivalent,
  broken,
  score,
  smallestBounds,
  gap,
  usesPackages,
}: MutatedModel): string[] {
  const listed = (status: MutantResult['status']) =>
    mutants.flatMap((mutant, index) => {
      if (mutant.status !== status) return [];
      const [verdict, first, ...rest] = statusText(mutant);
      const diff = mutant.diff.replaceAll('\t', '  ').split('\n');
      return [
        `Mutant ${index + 1}, ${mutant.file}:${mutant.line}, ${mutant.kind}: ${verdict} ${first}`,
        ...rest,
        ...diff,
        '',
      ];
    });
  return [
    ...(['killed', 'broken', 'survived'] as const).flatMap(listed),
    `${model} (${suites.join(', ')}): ${killed} of ${counted(killed + survived, 'mutant')} killed, and ${equivalent} of the ${survived} survivors proved equivalent.`,
    `The score is ${(score * 100).toFixed(1)}%${equivalent > 0 ? ', leaving out the equivalent' : ''}.`,
    ...new Set(
      mutants.flatMap((mutant) =>
        mutant.status === 'survived' && mutant.proof.kind === 'undecided'
          ? [`Undecided: ${mutant.proof.cause}`]
          : [],
      ),
    ),
    ...(usesPackages ? ['The packages that it imports were not mutated.'] : []),
    ...(gap
      ? [
          `${model} itself fails past the bounds, at ${counted(gap.steps.length, 'event')}:`,
          ...traceText(gap),
        ]
      : []),
    ...(broken > 0 ? [`${broken} more threw or hung, and are not scored.`] : []),
    ...(killed > 0
      ? [`The smallest bounds that kill all ${killed}: ${smallestBounds.map(showBounds).join(', with ')}`]
      : []),
  ];
}

export default command({
  name: 'mutate',
  summary: 'Plant faults in the model, and measure whether the bounds catch them',
  examples: [['mutate --suite condition-2', "Mutate the condition model at the paper's bounds"]],
  inputs: withSubject(mutateOptions),
  async run(given) {
    const { mutate } = await import('../../engine/mutation/mutate.ts');
    const options = { ...optionsFrom(mutateOptions, given), manifest: manifestOf(given) };
    const result = await new Progress().watch((hooks) => mutate({ ...options, ...hooks }));
    return {
      status: statusOf(result.ok),
      json: result,
      text: () => [
        ...result.models.flatMap((model) => [...view(model), '']),
        result.ok
          ? 'OK: every mutant was killed, or proved equivalent.'
          : 'FAILED: the bounds leave real gaps, or some survivors are undecided.',
      ],
    };
  },
});
