import { counted } from '../../base/text.ts';
import type { Bounds } from '../../mutation/bounds.ts';
import type { MutantResult, MutatedModel } from '../../mutation/mutate.ts';
import { command, statusOf } from '../command.ts';
import { subjectOptionsOf, threads, withSubjectOptions } from '../options.ts';
import { Progress } from '../progress.ts';
import { show, showParameters } from '../views/trace.ts';

const showBounds = ({ parameters, length }: Bounds) =>
  `${showParameters(parameters)} length=${length}`.trim();

function fateOf(mutant: MutantResult): string[] {
  switch (mutant.status) {
    case 'killed': {
      const { parameters, steps, rank } = mutant.shortest;
      return [
        `killed at ${showBounds({ parameters, length: steps.length })}, by rank ${rank}:`,
        ...steps.map(({ event }) => `  ${show(event)}`),
      ];
    }
    case 'broken':
      return [`not scored: ${mutant.cause}`];
    case 'survived':
      return ['SURVIVED'];
  }
}

function view({
  model,
  suites,
  mutants,
  killed,
  survived,
  broken,
  score,
  smallestBounds,
}: MutatedModel): string[] {
  const listed = (status: MutantResult['status']) =>
    mutants.flatMap((mutant, index) => {
      if (mutant.status !== status) return [];
      const [first, ...rest] = fateOf(mutant);
      const diff = mutant.diff.replaceAll('\t', '  ').split('\n');
      return [
        `Mutant ${index + 1}, ${mutant.file}:${mutant.line}, ${mutant.kind}: ${first}`,
        ...rest,
        ...diff,
        '',
      ];
    });
  return [
    ...(['killed', 'broken', 'survived'] as const).flatMap(listed),
    `${model} (${suites.join(', ')}): ${killed} of ${counted(killed + survived, 'mutant')} killed, a score of ${(score * 100).toFixed(1)}%.`,
    ...(broken > 0 ? [`${broken} more threw or hung, and are not scored.`] : []),
    ...(killed > 0
      ? [`The smallest bounds that kill all ${killed}: ${smallestBounds.map(showBounds).join(', with ')}`]
      : []),
  ];
}

export default command({
  usage: 'mutate [manifest]',
  summary: 'Plant faults in the model, and measure whether the bounds catch them',
  examples: [['mutate --suite condition-2', "Mutate the condition model at the paper's bounds"]],
  options: (parser) => withSubjectOptions(parser).options({ threads }),
  async run(given) {
    const { mutate } = await import('../../mutation/mutate.ts');
    const result = await new Progress().watch((hooks) =>
      mutate({ ...subjectOptionsOf(given), threads: given.threads, ...hooks }),
    );
    return {
      status: statusOf(result.ok),
      json: result,
      text: () => result.models.flatMap((model, index) => [...(index > 0 ? [''] : []), ...view(model)]),
    };
  },
});
