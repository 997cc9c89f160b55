// Loads a subject on this thread. Everything that runs a model or an oracle gets it from here.
import { withDeadline } from '../../base/deadline.ts';
import { badInput, messageOf, StepsweepError } from '../../base/errors.ts';
import { isDomain, type Domain } from '../domain/domain.ts';
import { bitsOf } from '../domain/rank.ts';
import { Space } from '../domain/space.ts';
import { withSubjectGlobals } from '../environment/globals.ts';
import { running } from '../environment/running.ts';
import { sourceOf } from '../heap/platform.ts';
import { expectAnything } from '../heap/unusual.ts';
import type { Instrumented } from '../loader/instrument.ts';
import { functionsIn, Realm, type Mode } from '../loader/realm.ts';
import type { Suite } from '../manifest/manifest.ts';
import { fromDefinition, fromModelModule, fromSpecificationModules, PROGRAM_SIDE } from './adapters.ts';
import {
  ownFieldsOf,
  type Fields,
  type ModelSide,
  type SpecificationSide,
  type Subject,
  type Survey,
} from './contract.ts';
import type { DefinedSubject, Parameters } from './define.ts';
import type { LinkedSuite } from './linked.ts';
import { guardParameters } from './parameters.ts';

/** A subject that a test passed as an object. Its code is loaded already, and can run only on this thread. */
export interface InlineSuite {
  readonly suite: Suite;
  readonly inline: DefinedSubject;
}

/** Even the size of a larger space is slow to work out. */
const MAX_BITS = 2 ** 17;

export function alphabetsOf(
  realm: Realm<Pick<SpecificationSide, 'events'>>,
  parameters: Parameters,
  length: number,
  file: string,
  isEnough?: (alphabets: readonly Domain[]) => boolean,
): Domain[] {
  const { events } = realm.definition;
  const alphabets: Domain[] = [];
  function list(): void {
    for (let bits = 0; alphabets.length < length && !isEnough?.(alphabets);) {
      const alphabet = typeof events === 'function' ? events(parameters, alphabets.length) : events;
      if (!isDomain(alphabet)) throw new TypeError('events() must return a domain, such as a record');
      if ((bits += bitsOf(alphabet)) > MAX_BITS)
        throw new RangeError(
          `more than 2^${MAX_BITS} sequences are too many for any method. Lower the length, or use fewer events`,
        );
      alphabets.push(alphabet);
    }
  }
  try {
    running.tenant = realm;
    withDeadline(list, () => file);
    return alphabets;
  } catch (error) {
    throw error instanceof StepsweepError ? error : badInput(`${file}: ${messageOf(error)}`);
  } finally {
    running.tenant = undefined;
  }
}

function realmsOf(
  source: LinkedSuite | InlineSuite,
  mode: Mode,
): [Realm<ModelSide>, Realm<SpecificationSide>] {
  const { suite } = source;
  if ('inline' in source) {
    const { model, specification } = fromDefinition(source.inline, 'the subject', suite.parameters);
    // Its writes are not reported.
    expectAnything();
    return [new Realm(undefined, () => model, mode), new Realm(undefined, () => specification, mode)];
  }
  const modelOf = ([exports]: readonly Fields[]) => {
    if (suite.exec) return PROGRAM_SIDE;
    return suite.model === undefined
      ? fromDefinition(exports.default, suite.subject ?? '', suite.parameters).model
      : fromModelModule(exports, suite.model, suite.parameters);
  };
  return [
    new Realm(source.model, modelOf, mode),
    new Realm(source.specification, (modules) => fromSpecificationModules(modules, suite), mode),
  ];
}

/** A subject with what a survey found. */
export function surveyed(subject: Subject, survey: Survey): Subject {
  const { model, specification, suite } = subject;
  const own = ownFieldsOf(model.definition, specification.definition).filter(
    (field) => suite.compare?.includes(field) ?? true,
  );
  return { ...subject, ...survey, fields: [...own, ...survey.oracleFields] };
}

const UNSURVEYED: Survey = { oracleFields: [], doubtful: [] };

export function loadSubject(
  source: LinkedSuite | InlineSuite,
  survey = UNSURVEYED,
  mode: Mode = 'instrumented',
): Promise<Subject> {
  return withSubjectGlobals(async () => {
    const { suite } = source;
    const [model, specification] = realmsOf(source, mode);
    await specification.load();
    await model.load();

    const scripts = [model.script, specification.script].filter((script) => script !== undefined);
    const inlineSource =
      'inline' in source
        ? functionsIn(source.inline)
            .map(([, part]) => sourceOf(part))
            .join()
        : undefined;
    const guarded = guardParameters(suite, scripts, inlineSource);
    const space = new Space(
      alphabetsOf(
        specification,
        guarded.parameters,
        suite.length,
        suite.enumerator ?? suite.subject ?? suite.name,
      ),
    );
    const labels = specification.definition.oracle?.labels ?? [];
    return surveyed(
      { suite, ...guarded, space, model, specification, labels, fields: [], ...survey },
      survey,
    );
  });
}

/** Loads some code by itself, and gives what `adapt` makes of its entry's exports. */
export function loadModule<T>(
  script: Instrumented | undefined,
  adapt: (exports: Fields) => T,
): Promise<Realm<T>> {
  return withSubjectGlobals(async () => {
    const realm = new Realm(script, ([exports]) => adapt(exports), 'plain');
    await realm.load();
    return realm;
  });
}
