/** Tarjan's search, on a stack of its own: graphology's recurses, and overflows on a chain of some thousand nodes. */

interface Visit<Node> {
  successors: Iterator<Node>;
  /** Its place among the nodes that have no component yet, and the lowest such place that it leads to. */
  place: number;
  lowest: number;
}

/** The largest groups of nodes in which each leads to every other, in no particular order. */
export function stronglyConnected<Node>(nodes: Iterable<Node>, successorsOf: (node: Node) => Iterable<Node>): Node[][] {
  const components: Node[][] = [];
  const unassigned: Node[] = [];
  const places = new Map<Node, number>();
  const path: Visit<Node>[] = [];

  const enter = (node: Node) => {
    const place = unassigned.push(node) - 1;
    places.set(node, place);
    path.push({ successors: Iterator.from(successorsOf(node)), place, lowest: place });
  };
  const leave = ({ place, lowest }: Visit<Node>) => {
    path.pop();
    if (lowest < place) return lower(path.at(-1)!, lowest);
    const component = unassigned.splice(place);
    for (const member of component) places.set(member, Infinity);
    components.push(component);
  };

  for (const root of nodes) {
    if (!places.has(root)) enter(root);
    for (let visit; (visit = path.at(-1));) {
      const next = visit.successors.next();
      if (next.done) leave(visit);
      else if (places.has(next.value)) lower(visit, places.get(next.value)!);
      else enter(next.value);
    }
  }
  return components;
}

function lower(visit: Visit<unknown>, place: number): void {
  visit.lowest = Math.min(visit.lowest, place);
}
