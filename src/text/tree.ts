import { formatAssignments, formatName } from "./values.js";

/** One line of a tree. With `count`, it stands for that many siblings that look the same. */
export interface TreeNode {
  name: string;
  class: string;
  count?: number;
  /** Without the `@`. A folded line has a range, such as `a1-8`. */
  ref?: string;
  properties?: Record<string, unknown>;
  /** Descendants that have no line, of all the instances that the line stands for. */
  hidden?: number;
  children?: TreeNode[];
}

/** `label [Class] [*count] [@ref] [Prop=value ...] [+hidden]` */
export function formatLine(node: TreeNode, label: string = formatName(node.name), extras: string[] = []): string {
  return [
    label,
    ...(node.class === node.name ? [] : [node.class]),
    ...(node.count ? [`*${node.count}`] : []),
    ...(node.ref ? [`@${node.ref}`] : []),
    ...formatAssignments(node.properties),
    ...extras,
    ...(node.hidden ? [`+${node.hidden}`] : []),
  ].join(" ");
}

export function treeLines(nodes: readonly TreeNode[], depth = 0): string[] {
  return nodes.flatMap((node) => ["  ".repeat(depth) + formatLine(node), ...treeLines(node.children ?? [], depth + 1)]);
}
