// Every way in which the paper judges a case (its Table 10), and our extractor.
import { MEBIBYTE, readText } from '../../base/files.ts';
import { packaged } from '../../base/package.ts';
import { fillIn } from '../../engine/uppaal/fill.ts';
import { readObserver } from '../../engine/uppaal/observer.ts';
import { answerQueries } from '../../engine/uppaal/verify.ts';
import { Exporter } from '../labels/export.ts';
import { framesOf, readScene } from '../labels/extraction/extractor.ts';
import { readSentence } from '../labels/extraction/sentence/steps.ts';
import type { Case } from '../labels/frames.ts';
import { frozenModels, frozenObservers } from '../labels/frozen.ts';
import { Judge, type Rules } from '../labels/judge.ts';
import { movesOf, type PaperRules } from '../labels/moves.ts';
import { judgeCase } from '../labels/problems.ts';
import { FAULTS } from './cases.ts';
import { legacy, project } from './legacy.ts';
import { perConditionMachine } from './machine.ts';
import type { Path } from './outcome.ts';
import { parse } from './parser.ts';

function judgedBy(judge: Judge): Path {
  return (found) => {
    const { verdict, first } = judgeCase(judge, found, 'the study');
    return { verdict, ...first };
  };
}

function fromSentences({ case_id, events }: Case): Case {
  const texts = events.map(({ text }) => text ?? '');
  return framesOf(
    { id: case_id, sentences: texts.map((text) => ({ text })) },
    readScene(texts, readSentence),
  );
}

function legacyObserver(): Path {
  const file = packaged('src/driving/studies/legacy.xml');
  const template = readObserver(file, readText(file, MEBIBYTE));
  const code = (value: boolean | null) => (value === null ? -1 : Number(value));
  return (found) => {
    const events = project(found);
    const text = fillIn(template, {
      N: events.length,
      actions: events.map(({ action }) => ['stop', 'other', 'go'].indexOf(action)),
      targets: events.map(({ target }) =>
        target === null ? -1 : events.findIndex((event) => event.target === target),
      ),
      releases: events.map(({ release }) => code(release)),
      preconditions: events.map(({ precondition }) => code(precondition)),
    });
    const { queries } = answerQueries(readObserver(found.case_id, text));
    const faults = FAULTS.filter((_, index) => !queries[index].satisfied);
    if (faults.length === 0)
      return { verdict: queries[FAULTS.length].satisfied ? 'consistent' : 'insufficient', faults };
    // State n of the path follows event n − 1.
    const state = Math.min(...queries.slice(0, FAULTS.length).map(({ step }) => step ?? Infinity));
    return { verdict: 'contradiction', event: events[state - 1].id, faults };
  };
}

function observer(exporter: Exporter, rules: PaperRules): Path {
  return (found) => {
    const { model, obligations, events } = exporter.fill(movesOf(found), rules);
    const { queries, final } = answerQueries(readObserver(found.case_id, model));
    const answers = queries.map(({ satisfied }) => satisfied);
    const endings = rules === 'condition' ? [final.bad_hold, final.bad_pre] : [final.bad, final.missing];
    const agreeing = [!final.bad, !final.missing, true, ...endings].filter(
      (answer, index) => answer === answers[index],
    ).length;
    if (answers[0] && answers[1]) return { verdict: 'consistent', queries: agreeing };
    const record = answers[0] ? 'missing' : 'bad';
    const slot = Number(final[`first_${record}_obligation`]);
    return {
      verdict: answers[0] ? 'insufficient' : 'contradiction',
      event: events[Number(final[`first_${record}_idx`])],
      obligation: slot < 0 ? null : obligations[slot],
      reason: answers[0]
        ? 'RELEASE_EVIDENCE_MISSING'
        : slot < 0
          ? 'PRECONDITION_FALSE'
          : 'UNRELEASED_OBLIGATION',
      queries: agreeing,
    };
  };
}

export async function comparisonPaths() {
  const models = await frozenModels();
  const model = (rules: Rules) => judgedBy(new Judge(rules, models));
  const window =
    (before: number): Path =>
    (found) =>
      legacy(project(found).slice(-1 - before));
  const [exporter, byDefault] = [new Exporter(await frozenObservers()), model('default')];
  return {
    'legacy, full history': window(Infinity),
    'current event': window(0),
    'previous 1': window(1),
    'previous 3': window(3),
    'previous 5': window(5),
    'per-condition machine': perConditionMachine,
    "paper's parser": (found) => legacy(parse(found)),
    'legacy observer': legacyObserver(),
    'condition model': model('condition'),
    'condition observer': observer(exporter, 'condition'),
    'boundary model': model('boundary'),
    'boundary observer': observer(exporter, 'boundary'),
    'reset model': model('reset'),
    'reset observer': observer(exporter, 'reset'),
    'our extractor': (found) => byDefault(fromSentences(found)),
  } satisfies Record<string, Path>;
}

export type Paths = Record<keyof Awaited<ReturnType<typeof comparisonPaths>>, Path>;
