// UPPAAL's types, each translated to a top-level constant.
import type { Expression, Size, TypeName } from './ast.ts';
import { numberOf } from './expressions.ts';
import { INT, isScalar, keyFor, WIDE_INT, type Scope, type Type, type Use } from './scope.ts';

export const isStatic = (uses: ReadonlySet<Use>) => [...uses].every((use) => use === 'reads static');

function staticNumber(node: Expression, scope: Scope): string {
  const [code, uses] = scope.output.watch(() => numberOf(node, scope));
  if (!isStatic(uses)) throw scope.error(node, 'a bound or a size must be a compile-time constant');
  return code;
}

/** A type is constant if it says so, or if its typedef does. */
export const isConstant = (node: TypeName, scope: Scope): boolean =>
  node.constant === true || (node.type === 'Named' && scope.get(node, 'type').constant === true);

export function typeOf(node: TypeName, scope: Scope): Type {
  const { output } = scope;
  if (node.type === 'Named') return scope.get(node, 'type').type;
  if (node.type === 'Integer') {
    if (!node.bounds) return node.constant ? WIDE_INT : INT;
    const bounds = node.bounds.map((bound) => staticNumber(bound, scope));
    return { kind: 'int', code: output.define('range', `integers(${bounds.join()}, ${scope.at(node)})`) };
  }
  const fields = new Map<string, Type>();
  for (const { base, names } of node.members) {
    for (const field of names) {
      if (fields.has(field.name)) throw scope.error(field, `${field.name} is declared twice`);
      fields.set(field.name, sized(typeOf(base, scope), field, scope));
    }
  }
  const listed = [...fields].map(([name, { code }]) => `['${keyFor(name)}', ${code}]`);
  const code = output.define(
    'struct',
    `limited({ kind: 'struct', fields: [${listed.join()}] }, ${scope.at(node)})`,
  );
  return { kind: 'struct', fields, code };
}

/** The code of a type whose values can be listed. */
export function boundedType(node: TypeName, scope: Scope): Type {
  const type = typeOf(node, scope);
  if (isScalar(type) && type !== INT && type !== WIDE_INT) return type;
  throw scope.error(node, 'this needs a bounded type, such as int[0,K-1]');
}

function indicesOf(size: Size, scope: Scope): string {
  if (size.type === 'Integer') return boundedType(size, scope).code;
  if (size.type === 'Identifier' && scope.find(size.name)?.means === 'type')
    return boundedType({ ...size, type: 'Named' }, scope).code;
  return `integers(0, ${staticNumber(size, scope)} - 1, ${scope.at(size)})`;
}

/** The type of a variable, given its base type and its array sizes. */
export function sized(
  base: Type,
  node: Pick<Size, 'range'> & { sizes: readonly Size[] },
  scope: Scope,
): Type {
  if (base.kind === 'void') throw scope.error(node, 'only a function can be void');
  return node.sizes.reduceRight<Type>((item, size) => {
    const type = `{ kind: 'array', item: ${item.code}, indices: ${indicesOf(size, scope)} }`;
    return { kind: 'array', item, code: scope.output.define('array', `limited(${type}, ${scope.at(size)})`) };
  }, base);
}

/** Whether a value of one type can be stored in the other. Ranges and lengths are checked when it is. */
export function compatible(a: Type, b: Type): boolean {
  if (a.kind === 'array') return b.kind === 'array' && compatible(a.item, b.item);
  if (a.kind !== 'struct' || b.kind !== 'struct') return isScalar(a) && isScalar(b);
  const others = b.fields;
  return (
    a.fields.size === others.size &&
    [...a.fields].every(([name, type]) => others.has(name) && compatible(type, others.get(name) ?? type))
  );
}
