// A sweep calls an observer's step() itself, once for each event. That says something about the automaton only if
// its transitions do the same, whatever the events are, and nothing more.
import { badInput } from '../../base/errors.ts';
import { walk } from '../../base/tree.ts';
import type { Block, Expression, FunctionDeclaration, Statement } from './ast.ts';
import type { Edge, Observer } from './observer.ts';
import { Fragment, Source } from './source.ts';
import { answerQueries } from './verify.ts';

type Functions = ReadonlyMap<string, FunctionDeclaration>;

/** The names that some code mentions, and those that it may assign to. A local's name stands for any global's too. */
interface Effects {
  readonly mentioned: Set<string>;
  readonly written: Set<string>;
}

const variableOf = (place: Expression): string =>
  'object' in place ? variableOf(place.object) : 'name' in place ? place.name : '';

/** Follows calls into `functions`. */
function effectsOf(code: readonly (Statement | Expression | null)[], functions: Functions): Effects {
  const [mentioned, written] = [new Set<string>(), new Set<string>()];
  const roots = new Set(code.filter((root) => root !== null));
  for (const root of roots)
    walk<Statement | Expression>(root, (node) => {
      if (node.type === 'Identifier' || node.type === 'Call') mentioned.add(node.name);
      if (node.type === 'AssignmentExpression') written.add(variableOf(node.left));
      if (node.type === 'UpdateExpression') written.add(variableOf(node.argument));
      const callee = node.type === 'Call' && functions.get(node.name);
      if (!callee) return;
      roots.add(callee.body);
      for (const [index, { byReference, base }] of callee.params.entries())
        if (byReference && !base.constant && index < node.args.length)
          written.add(variableOf(node.args[index]));
    });
  return { mentioned, written };
}

/** The transitions that call step(), or after which one of those can still be taken. */
function leadingTo(stepping: readonly Edge[], { edges }: Observer): Set<Edge> {
  const leading = new Set(stepping);
  for (const { from } of leading) for (const edge of edges) if (edge.to === from) leading.add(edge);
  return leading;
}

const fragment = (text: string) => new Fragment(new Source('', text));

/** Runs the automaton with a step() that checks its index. It says whether that had each in turn, up to N if there is one. */
function takesEachEvent(observer: Observer, step: FunctionDeclaration, keepsBody: boolean): boolean {
  const index = step.params.at(0)?.name ?? 'idx';
  const [calls, astray, probe] = fragment(
    `int32_t stepsweep_calls; bool stepsweep_astray;
     void probe() { if (${index} == stepsweep_calls && !stepsweep_astray) stepsweep_calls++; else stepsweep_astray = true; }`,
  ).parse('Declarations');
  const counting = (probe as FunctionDeclaration).body;
  const body: Block = keepsBody ? { ...counting, body: [counting, step.body] } : counting;
  const probed = (declarations: Observer['globals']) =>
    declarations.map((declaration) => (declaration === step ? { ...step, body } : declaration));
  const { queries } = answerQueries(
    { ...observer, globals: [calls, astray, ...probed(observer.globals)], locals: probed(observer.locals) },
    ['A[] not stepsweep_astray', 'A[] stepsweep_calls <= N', 'E<> stepsweep_calls == N'].map(fragment),
  );
  return queries.every(({ satisfied }) => satisfied);
}

/** The observer must have been translated without an error, and have a step(). */
export function requirePlainStepping(observer: Observer): void {
  const { source, edges, locations } = observer;
  const declarations = [...observer.globals, ...observer.locals];
  const functions = new Map(
    declarations.filter((node) => node.type === 'FunctionDeclaration').map((node) => [node.name, node]),
  );
  const step = functions.get('step') as FunctionDeclaration;
  const ofStep = effectsOf([step.body], functions);
  functions.delete('step');

  // A constant array may be an input.
  const data = new Set(
    declarations
      .filter((node) => node.type === 'Variables')
      .flatMap(({ base, names }) => names.filter(({ sizes }) => !base.constant || sizes.length > 0))
      .map(({ name }) => name),
  )
    .intersection(ofStep.mentioned)
    .difference(new Set(['idx', ...step.params.map(({ name }) => name)]));
  const stepping = edges.filter(({ updates }) => effectsOf(updates, functions).mentioned.has('step'));
  const leading = leadingTo(stepping, observer);
  const WHY = 'A sweep calls step() once for each event, so its result would not be about this automaton';
  for (const edge of edges) {
    const { guard, updates, from, to, offset } = edge;
    const refuse = (verb: string, names: Set<string>) => {
      const [name] = names.intersection(data);
      if (name) throw source.error(offset, `this transition ${verb} ${name}, which step() uses. ${WHY}`);
    };
    refuse('changes', effectsOf(updates, functions).written);
    const control = [guard, locations[from].invariant, locations[to].invariant, ...updates];
    if (leading.has(edge)) refuse('depends on', effectsOf(control, functions).mentioned);
  }

  // The way through the automaton is now the same for all events, so one run shows it.
  const returnsValue = step.base.type !== 'Named' || step.base.name !== 'void';
  const keepsBody = returnsValue || ofStep.written.has('idx');
  if (stepping.length === 0 || !takesEachEvent({ ...observer, edges: [...leading] }, step, keepsBody))
    throw badInput(`${source.name}: its transitions do not call step() for each index in turn. ${WHY}`);
}
