// Runs step functions through the compiler and as JavaScript that has been through nothing, on every sequence.
import { Compilation } from '../../../src/engine/compiler/compile.ts';
import { unlessDeclined } from '../../../src/engine/compiler/declined.ts';
import { assign } from '../../../src/engine/compiler/inputs.ts';
import { SETTINGS_AT_ONCE, Simulation } from '../../../src/engine/compiler/circuit/simulation.ts';
import { jobOf } from '../jobs.ts';
import { generate } from './generate.ts';
import { EVENTS, PRELUDE } from './grammar.ts';
import { differenceOf } from './same-state.ts';

const LENGTH = 2;
/** Loading a module costs more than compiling a program, so many share one. */
const PROGRAMS_AT_ONCE = 25;

const stepOf = (body) =>
  `function (s, e, index) { let x = 0, alias = s.inner; ${body}\n s.log.end = [x, alias]; }`;

/** The state after a history, or nothing if it throws. */
function run({ initial, step }, history) {
  try {
    return history.reduce((state, event, index) => step(state, event, index) ?? state, initial());
  } catch {
    return undefined;
  }
}

/** For each length, its sequences in groups that one simulation can hold. */
const groupsOf = (space) =>
  space.alphabets.map((_, shorter) => {
    const ranks = Array.from(
      { length: Number(space.count(shorter + 1)) },
      (_, index) => space.firstRank(shorter + 1) + BigInt(index),
    );
    return Array.from({ length: Math.ceil(ranks.length / SETTINGS_AT_ONCE) }, () =>
      ranks
        .splice(0, SETTINGS_AT_ONCE)
        .map((rank) => ({ history: space.sequence(rank), digits: space.digits(rank) })),
    );
  });

function compare(subject, groupsByLength, plain) {
  const compilation = new Compilation(subject);
  const { circuit, inputs } = compilation;
  let finished = 0;
  for (const groups of groupsByLength) {
    const { error } = compilation.extend();
    for (const group of groups) {
      for (const sequence of group.filter(({ setting }) => !setting)) {
        sequence.setting = [];
        sequence.digits.forEach((digit, position) => assign(inputs[position], digit, sequence.setting));
      }
      const simulation = new Simulation(
        circuit,
        group.map(({ setting }) => setting),
      );
      for (const [lane, { history }] of group.entries()) {
        const holds = (gate) => simulation.holds(gate, lane);
        const real = run(plain, history);
        const difference =
          holds(error) === !real
            ? real && differenceOf(compilation.state, real, holds)
            : `: ${real ? 'throws' : 'does not throw'}`;
        if (difference) return { difference: `after ${JSON.stringify(history)}, state${difference}` };
        if (real) finished++;
      }
    }
  }
  return { finished };
}

/** For each body: a `difference`, or why it was `declined`, or how many sequences `finished` without a throw. */
export async function compareBodies(bodies, declarations = '') {
  const prelude = PRELUDE + declarations;
  const files = {
    'events.ts': EVENTS,
    'model.js': `${prelude}
      const STEPS = [() => {}, ${bodies.map(stepOf).join(',\n')}];
      export { initial };
      export const step = (s, e, index, { program }) => STEPS[program](s, e, index);
      export const observe = () => ({ nothing: 0 });`,
    'oracle.ts': 'export const expected = () => ({ nothing: 0 });',
  };
  const { subject } = await jobOf(files, { model: 'model.js', length: LENGTH, parameters: { program: 0 } });
  const groups = groupsOf(subject.space);
  return bodies.map((body, index) => {
    const plain = new Function(`'use strict'; ${prelude} return { initial, step: ${stepOf(body)} };`)();
    const result = unlessDeclined(() =>
      compare({ ...subject, parameters: { program: index + 1 } }, groups, plain),
    );
    return typeof result === 'string' ? { body, declined: result } : { body, ...result };
  });
}

/** The results for some programs of a seed, which do not depend on how many are asked for. */
export async function* compareGenerated(seed, count) {
  for (let first = 0; first < count; first += PROGRAMS_AT_ONCE) {
    const length = Math.min(PROGRAMS_AT_ONCE, count - first);
    yield* await compareBodies(Array.from({ length }, (_, index) => generate(`${seed}/${first + index}`)));
  }
}
