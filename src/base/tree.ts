const isNode = (value: unknown) => typeof (value as { type?: unknown } | null)?.type === 'string';

/** Visits every node of a syntax tree, with its ancestors from the root down. */
export function walk<Node extends { readonly type: string }>(
  root: Node,
  visit: (node: Node, ancestors: readonly Node[]) => void,
): void {
  const ancestors: Node[] = [];
  function descend(node: Node): void {
    visit(node, ancestors);
    ancestors.push(node);
    for (const key in node) {
      const child: unknown = node[key];
      if (typeof child !== 'object' || key === 'range') continue;
      if (isNode(child)) descend(child as Node);
      else if (Array.isArray(child)) for (const item of child) if (isNode(item)) descend(item as Node);
    }
    ancestors.pop();
  }
  descend(root);
}
