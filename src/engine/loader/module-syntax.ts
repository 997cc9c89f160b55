// Reads a module's imports and exports, and blanks them out so that the rest can run as the body of a
// function. Subjects are frozen and have no import cycles, so passing values is as good as linking.
import type * as ES from 'estree';
import { namesIn } from './syntax.ts';

/** A name taken from another module. `name` is '*' for the whole of it. */
export interface Import {
  readonly from: string;
  readonly name: string;
}

export interface ModuleSyntax {
  /** Everything keeps its offset and its line. */
  readonly code: string;
  readonly specifiers: readonly string[];
  /** By local name. */
  readonly imports: Readonly<Record<string, Import>>;
  /** By exported name: a local name, or a name passed on. */
  readonly exports: Readonly<Record<string, string | Import>>;
  /** The modules whose exports are all passed on. */
  readonly stars: readonly string[];
}

export const DEFAULT_BINDING = '$default';

const nameOf = (node: ES.Identifier | ES.Literal) =>
  node.type === 'Identifier' ? node.name : String(node.value);
const startOf = (node: ES.BaseNode) => node.range?.[0] ?? 0;

export function readModuleSyntax(source: string, program: ES.Program): ModuleSyntax {
  let code = source;
  const specifiers = new Set<string>();
  const imports: Record<string, Import> = {};
  const exports: Record<string, string | Import> = {};
  const stars: string[] = [];

  /** Blanks a statement, or as much of it as comes before `kept`. */
  function blank(node: ES.BaseNode, kept?: ES.BaseNode, replacement = ';'): void {
    const [start, end] = [startOf(node), kept ? startOf(kept) : (node.range?.[1] ?? 0)];
    const spaces = code
      .slice(start, end)
      .replace(kept ? /^export(\s+default)?/ : /^[^]*/, (text) => text.replace(/./g, ' '));
    code = code.slice(0, start) + replacement + spaces.slice(replacement.length) + code.slice(end);
  }

  for (const node of program.body) {
    const from = 'source' in node && node.source ? String(node.source.value) : undefined;
    if (from !== undefined) specifiers.add(from);

    if (node.type === 'ExportDefaultDeclaration') {
      const { declaration } = node;
      const name =
        declaration.type.endsWith('Declaration') && 'id' in declaration ? declaration.id?.name : undefined;
      exports.default = name ?? DEFAULT_BINDING;
      blank(node, declaration, name ? ';' : `;let ${DEFAULT_BINDING}=`);
    } else if (node.type === 'ExportNamedDeclaration') {
      const { declaration } = node;
      const declared =
        declaration?.type === 'VariableDeclaration'
          ? declaration.declarations
          : declaration
            ? [declaration]
            : [];
      for (const name of declared.flatMap(({ id }) => namesIn(id))) exports[name] = name;
      for (const { local, exported } of node.specifiers) {
        exports[nameOf(exported)] = from === undefined ? nameOf(local) : { from, name: nameOf(local) };
      }
      blank(node, declaration ?? undefined);
    } else if (node.type === 'ExportAllDeclaration' && from !== undefined) {
      if (node.exported) exports[nameOf(node.exported)] = { from, name: '*' };
      else stars.push(from);
      blank(node);
    } else if (node.type === 'ImportDeclaration' && from !== undefined) {
      for (const part of node.specifiers) {
        const name =
          part.type === 'ImportSpecifier'
            ? nameOf(part.imported)
            : part.type === 'ImportDefaultSpecifier'
              ? 'default'
              : '*';
        imports[part.local.name] = { from, name };
      }
      blank(node);
    }
  }
  return { code, specifiers: [...specifiers], imports, exports, stars };
}
