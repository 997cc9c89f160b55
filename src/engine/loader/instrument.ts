// Rewrites a script so that closures' variables and private fields can be read and put back, and so that each
// function and branch says when it first runs, and each unusual write is reported. What the code computes is not changed.
import type * as ES from 'estree';
import MagicString from 'magic-string';
import { walk } from '../../base/tree.ts';
import type { Site, Variable } from '../heap/hidden.ts';
import { capturesIn, isMethod } from './captures.ts';
import { HOST, treeOf, type Script } from './script.ts';
import { asNaming, endOf, isFunction, startOf } from './syntax.ts';

/** A function or a branch. */
export interface Probe {
  readonly start: number;
  readonly isFunction: boolean;
  /** The probe of the function or the branch that it is in. */
  parent?: number;
  /** The site whose variables a function can use. A branch has none. */
  readonly site?: number;
  /** Whether it can make code from a string. */
  evaluates?: boolean;
}

export interface Instrumented extends Script {
  readonly instrumented: string;
  readonly sites: readonly Site[];
  readonly probes: readonly Probe[];
  readonly globals: readonly string[];
}

type Class = ES.ClassDeclaration | ES.ClassExpression;

const json = JSON.stringify;
const VALUES = `${HOST}Values`;

/** The source of an Access. */
function accessTo(variables: readonly Variable[]): string {
  const places = variables.map(({ name }) => (name.startsWith('#') ? `this.${name}` : name));
  const writes = places.flatMap((place, index) =>
    variables[index].mutable ? [`${place}=${VALUES}[${index}]`] : [],
  );
  const values = `[${places.join()}]`;
  return writes.length > 0
    ? `(${VALUES})=>${VALUES}?(${writes.join()},${VALUES}):${values}`
    : `()=>${values}`;
}

/** The source of a key, if evaluating it again is sure to give the same and do nothing else. */
function keyOf({ key, computed }: ES.Property | ES.PropertyDefinition): string | undefined {
  if (key.type === 'Literal') return json(String(key.value));
  if (!computed) return json(key.type === 'PrivateIdentifier' ? `#${key.name}` : (key as ES.Identifier).name);
  const isWellKnown =
    key.type === 'MemberExpression' && !key.computed && (key.object as ES.Identifier).name === 'Symbol';
  return isWellKnown ? `Symbol.${(key.property as ES.Identifier).name}` : undefined;
}

/** The source of the name that an anonymous function takes from where it stands. */
function inferredName(parent: ES.Node): string | undefined {
  if (parent.type === 'Property' || parent.type === 'PropertyDefinition') return keyOf(parent);
  const isAssignment =
    parent.type === 'AssignmentPattern' ||
    (parent.type === 'AssignmentExpression' && /^(|&&|\|\||\?\?)=$/.test(parent.operator));
  const target = parent.type === 'VariableDeclarator' ? parent.id : isAssignment ? parent.left : undefined;
  return target?.type === 'Identifier' ? json(target.name) : undefined;
}

/** The statements and expressions in a node that run only sometimes. */
function branchesOf(node: ES.Node): (ES.Node | null | undefined)[] {
  switch (node.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return [node.consequent, node.alternate?.type === 'IfStatement' ? undefined : node.alternate];
    case 'LogicalExpression':
      return [node.right];
    case 'SwitchCase':
      return [node.consequent.find(({ type }) => !type.endsWith('Declaration'))];
    case 'CatchClause':
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
      return [node.body];
    default:
      return [];
  }
}

function isWritten(node: ES.Node, parent: ES.Node, grandparent: ES.Node | undefined): boolean {
  if (parent.type === 'Property') return grandparent?.type === 'ObjectPattern' && parent.value === node;
  if (/^(UpdateExpression|ArrayPattern|RestElement)$/.test(parent.type)) return true;
  return /^(Assignment|For(In|Of))/.test(parent.type) && 'left' in parent && parent.left === node;
}

class Instrumenter {
  readonly text: MagicString;
  readonly captures;
  readonly sites: Site[] = [];
  readonly probes: Probe[] = [];
  readonly #siteOfOwner = new Map<ES.Node, number>();
  readonly #probeOfFunction = new Map<ES.Node, Probe>();
  /** The probes around the node that is being visited. */
  readonly #open: { id: number; end: number }[] = [];
  readonly #branches = new Set<ES.Node | null | undefined>();

  constructor(private readonly script: Script) {
    const program = treeOf(script);
    this.text = new MagicString(script.code);
    this.captures = capturesIn(program);
    walk<ES.Node>(program, (node, ancestors) => this.#visit(node, ancestors));
    for (let node of this.captures.evaluations) {
      while (!this.#probeOfFunction.has(node)) node = this.captures.parentOf(node) as ES.Node;
      (this.#probeOfFunction.get(node) as Probe).evaluates = true;
    }
  }

  /** Nodes are visited from the outside in, so the wrappers of one that was visited later go inside. */
  #visit(node: ES.Node, ancestors: readonly ES.Node[]): void {
    const parent = ancestors.at(-1);
    if (!parent || ancestors.length < 3) return;
    if (this.#branches.has(node)) this.#probe(node, { start: startOf(node), isFunction: false });
    for (const branch of branchesOf(node)) this.#branches.add(branch);
    const isKey =
      (parent.type === 'Property' || parent.type === 'PropertyDefinition') &&
      parent.computed &&
      parent.key === node;
    if (isKey && ancestors.at(-2)?.type !== 'ObjectPattern') this.#wrap(node, `${HOST}.key((`, '))');

    if (isFunction(node)) this.#function(node, parent);
    else if (node.type === 'MemberExpression' && isWritten(node, parent, ancestors.at(-2))) this.#write(node);
    else if (
      node.type === 'MemberExpression' &&
      /^__define[GS]etter__$/.test((node.property as ES.Identifier).name)
    )
      this.#wrap(node.object, ` ${HOST}.reshape((`, '))');
    else if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') this.#class(node);
    else if (node.type === 'ObjectExpression') this.#literal(node);
    else if (
      node.type === 'PropertyDefinition' &&
      node.value &&
      !/Function|Class|^Literal/.test(node.value.type)
    )
      this.#probe(node.value, {
        start: startOf(node),
        isFunction: false,
        site: this.#siteOfOwner.get(ancestors.at(-2) as ES.Node),
      });
    else if (node.type === 'ExpressionStatement') {
      const naming = this.#namingIn(node.expression);
      if (naming?.target.type === 'Identifier' && naming.target.name === naming.name)
        this.text.update(startOf(node.expression), endOf(node.expression), '');
    }
  }

  #write({ object, property, computed }: ES.MemberExpression): void {
    if (computed) this.#wrap(property, `${HOST}.key((`, '))');
    else if ((property as ES.Identifier).name === '__proto__') this.#wrap(object, ` ${HOST}.reshape((`, '))');
    else if (object.type !== 'Super' && property.type === 'Identifier' && property.name !== 'length')
      this.#wrap(object, ` ${HOST}.target((`, '))');
  }

  #namingIn(node: ES.Node) {
    return startOf(node) < (this.script.verbatim.at(0)?.start ?? Infinity) ? asNaming(node) : undefined;
  }

  #wrap(node: ES.Node, before: string, after: string): void {
    this.text.appendRight(startOf(node), before).prependLeft(endOf(node), after);
  }

  /** A call in parentheses can stand wherever its argument could, except at the start of a statement. */
  #wrapInCall(node: ES.Node, before: string, after: string): void {
    const startsStatement = /ExpressionStatement|Sequence/.test(this.captures.parentOf(node)?.type ?? '');
    this.#wrap(node, `${startsStatement ? ' ' : '('}${HOST}.${before}`, after + (startsStatement ? '' : ')'));
  }

  #atStart({ body, range }: ES.BlockStatement | ES.StaticBlock, code: string): void {
    const first = body.find((statement) => !('directive' in statement));
    this.text.appendLeft(first ? startOf(first) : (range?.[1] ?? 0) - 1, `;${code};`);
  }

  #probe(node: ES.Node, probe: Probe): void {
    while (this.#open.length > 0 && (this.#open.at(-1)?.end ?? 0) <= probe.start) this.#open.pop();
    probe.parent = this.#open.at(-1)?.id;
    const id = this.probes.push(probe) - 1;
    this.#open.push({ id, end: endOf(node) });
    const call = `${HOST}Ran[${id}]||${HOST}.reach(${id})`;
    if (node.type === 'BlockStatement') this.#atStart(node, call);
    else if (/Statement|Declaration/.test(node.type)) this.#wrap(node, `{${call};`, '}');
    else this.#wrap(node, `(${call},`, ')');
  }

  /** Gives the arguments that describe the site to the host. */
  #addSite(
    kind: Site['kind'],
    variables: readonly Variable[],
    functions: readonly ES.Function[] = [],
  ): string {
    const described = functions.map((node) => ({
      start: startOf(node),
      unreadArguments: this.captures.unreadArguments(node),
    }));
    const id = this.sites.length;
    this.sites.push({ id, kind, variables, functions: described });
    return `${id},${accessTo(variables)}`;
  }

  #addClosure(owner: ES.Node, functions: readonly ES.Function[], more: readonly Variable[] = []): string {
    this.#siteOfOwner.set(owner, this.sites.length);
    return this.#addSite('closure', [...this.captures.variablesOf(owner), ...more], functions);
  }

  #function(node: ES.Function, parent: ES.Node): void {
    const owner = this.captures.ownerOf(node);
    // The function that runs the modules is the script's own.
    const isScript = startOf(node) < this.script.code.indexOf('\n');
    if (owner === node && !isScript && this.captures.canEscape(node)) this.#closure(node, parent);
    const probe = { start: startOf(node), isFunction: true, site: this.#siteOfOwner.get(owner) };
    this.#probeOfFunction.set(node, probe);
    this.#probe(node.body, probe);
  }

  #closure(node: ES.Function, parent: ES.Node): void {
    const site = this.#addClosure(node, [node]);
    if (node.type === 'FunctionDeclaration') {
      const call = `${HOST}.closure(${node.id.name},${site})`;
      if (parent.type === 'BlockStatement' || parent.type === 'StaticBlock') this.#atStart(parent, call);
      else if (parent.type === 'SwitchCase') this.text.appendLeft(endOf(node), `;${call};`);
      return;
    }
    const isAnonymous = node.type === 'ArrowFunctionExpression' || !node.id;
    const naming = isAnonymous ? this.#namingIn(parent) : undefined;
    const name = naming ? json(naming.name) : isAnonymous ? inferredName(parent) : undefined;
    // Taking the name from a literal's key is far cheaper than the bundler's way of defining it.
    if (naming) this.text.update(startOf(parent), startOf(node), '(').update(endOf(node), endOf(parent), ')');
    const key = name?.startsWith('"') && name !== '"__proto__"' ? name : `[${name ?? ''}]`;
    if (name) this.#wrapInCall(node, `closure({${key}:`, `}[${name}],${site})`);
    else this.#wrapInCall(node, 'closure(', `,${site})`);
  }

  #literal(node: ES.ObjectExpression): void {
    const all = node.properties.filter(isMethod);
    if (all.length === 0) return;
    // A method that is left out is one that cannot be seen into, which is safe.
    const methods = all.filter(
      (method) => keyOf(method) && !/\bsuper\b/.test(this.script.code.slice(startOf(method), endOf(method))),
    );
    const site = this.#addClosure(
      node,
      methods.map(({ value }) => value as ES.Function),
    );
    const members = methods.map(
      (method) => `[${keyOf(method) ?? ''},"${method.kind === 'init' ? 'value' : method.kind}"]`,
    );
    this.#wrapInCall(node, 'methods(', `,${site},[${members.join()}])`);
  }

  #class(node: Class): void {
    const fieldsOf = (isStatic: boolean) =>
      node.body.body.flatMap((member) =>
        member.type === 'PropertyDefinition' &&
        member.static === isStatic &&
        member.key.type === 'PrivateIdentifier'
          ? [{ name: `#${member.key.name}`, mutable: true }]
          : [],
      );
    const reveal = (fields: Variable[]) => `${HOST}.fields(this,${this.#addSite('fields', fields)})`;
    const [own, shared] = [fieldsOf(false), fieldsOf(true)];
    const site = this.#addClosure(node, [], [{ name: 'this', mutable: false }]);
    Object.assign(this.sites[this.sites.length - 1], { classStart: startOf(node) });
    const members = node.body.body.flatMap((member) =>
      member.type === 'StaticBlock' || member.static ? [] : member,
    );
    // A subclass may be adding properties to an array, or its private methods to an object that exists already.
    const isRevealed =
      own.length > 0 || (node.superClass && members.some(({ key }) => key.type === 'PrivateIdentifier'));
    const isNoted =
      node.superClass &&
      (members.some(({ type }) => type === 'PropertyDefinition') ||
        /\bsuper\s*\./.test(this.script.code.slice(startOf(node), endOf(node))));
    const calls = [isNoted && `${HOST}.target(this)`, isRevealed && reveal(own)].filter(Boolean);
    const first = `static{${HOST}.class(this,${site})}${calls.length > 0 ? `#${HOST}=(${calls.join()});` : ''}`;
    this.text.appendLeft(startOf(node.body) + 1, first);
    if (shared.length > 0) this.text.appendRight(endOf(node.body) - 1, `;static{${reveal(shared)}}`);
  }
}

export function instrument(script: Script): Instrumented {
  const { text, sites, probes, captures } = new Instrumenter(script);
  return Object.assign(script, { instrumented: text.toString(), sites, probes, globals: captures.globals });
}
