import stronglyConnectedComponents from "strongly-connected-components";

/** For each group of nodes that all reach each other, the shortest cycle through its first, in order. */
export function findCycles(edges: Map<number, number[]>): number[][] {
  const nodes = [...edges.keys()];
  const indices = new Map(nodes.map((node, index) => [node, index]));
  const adjacency = nodes.map((node) => (edges.get(node) ?? []).flatMap((to) => indices.get(to) ?? []));
  return stronglyConnectedComponents(adjacency)
    .components.map((group) => shortestCycle(adjacency, new Set(group)).map((index) => nodes[index]))
    .filter((cycle) => cycle.length > 0);
}

function shortestCycle(adjacency: number[][], group: Set<number>): number[] {
  const start = [...group].reduce((least, index) => Math.min(least, index));
  const cameFrom = new Map([[start, -1]]);
  for (const current of cameFrom.keys()) {
    if (adjacency[current].includes(start)) {
      const cycle: number[] = [];
      for (let at = current; at >= 0; at = cameFrom.get(at) ?? -1) cycle.push(at);
      return cycle.reverse();
    }
    for (const next of adjacency[current]) if (group.has(next) && !cameFrom.has(next)) cameFrom.set(next, current);
  }
  return [];
}
