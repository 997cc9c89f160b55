// What a subject says of its own name, parameters and length, which must be known before a run can be planned.
import { Space } from '../domain/space.ts';
import { withSubjectGlobals } from '../environment/globals.ts';
import type { Realm } from '../loader/realm.ts';
import type { Sources } from '../loader/sources.ts';
import type { DeclaredSuite } from '../manifest/manifest.ts';
import { fromDefinition } from './adapters.ts';
import type { SpecificationSide } from './contract.ts';
import type { DefinedSubject, Parameters } from './define.ts';
import { scriptOf } from './linked.ts';
import { alphabetsOf, loadModule } from './subject.ts';

export interface Declaration {
  readonly name?: string;
  readonly parameters: Parameters;
  readonly length?: number;
  readonly realm: Realm<Pick<SpecificationSide, 'events'>>;
}

/** Three modules have none. */
export async function declarationOf(
  { subject }: DeclaredSuite,
  sources: Sources,
  inline?: DefinedSubject,
): Promise<Declaration | undefined> {
  if (subject === undefined && !inline) return undefined;
  const script = subject === undefined ? undefined : await scriptOf([subject], sources);
  const realm = await loadModule(script, (exports) => {
    const { specification, ...settings } = fromDefinition(
      inline ?? exports.default,
      subject ?? 'the subject',
    );
    return { ...settings, events: specification.events };
  });
  const { name, parameters, length } = realm.definition;
  return { name, parameters, length, realm };
}

const LONGEST_CHOSEN = 64;

/** The greatest length with at most so many sequences, or else 1. */
export function lengthWithin(
  sequences: number,
  { realm }: Declaration,
  { parameters, subject, name }: DeclaredSuite,
): Promise<number> {
  return withSubjectGlobals(() => {
    const { length } = alphabetsOf(
      realm,
      parameters,
      LONGEST_CHOSEN + 1,
      subject ?? name,
      (found) => new Space(found).size > sequences,
    );
    return Promise.resolve(Math.max(length - 1, 1));
  });
}
