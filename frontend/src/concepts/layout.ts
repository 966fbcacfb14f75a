/** Where the concepts of a picture lie along their rows. */
// dagre is held at 3.0, since 3.1 leaves nearly twice as many crossings.
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from "@dagrejs/dagre";

export interface Box {
  row: number;
  /** Its extent along the row. */
  breadth: number;
}

export interface Edge {
  parent: number;
  child: number;
  weight: number;
}

export const GAP = 8;

/** From 0.7, at which a name can still be read, to 1 for the commonest. */
export function scalesOf(counts: readonly number[]) {
  const most = Math.max(1, ...counts);
  return counts.map((count) => 0.7 + 0.3 * (count / most));
}

/** The least room that holds these boxes side by side. */
export const roomFor = (breadths: readonly number[]) =>
  breadths.reduce((sum, breadth) => sum + breadth + GAP, -GAP);

/**
 * Each box's centre. dagre orders the rows so that few edges cross, and puts parents over their
 * children. Its drawing may have any width, so each row's gaps then shrink until it fits `room`.
 * `sequence` lists boxes of one row that keep their order.
 */
export function centresOf(
  boxes: readonly Box[],
  edges: readonly Edge[],
  room: number,
  sequence: readonly number[] = [],
) {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({
    nodesep: GAP,
    edgesep: 0,
  });
  boxes.forEach(({ breadth }, index) => graph.setNode(`${index}`, { width: breadth, height: 1 }));
  for (const { parent, child, weight } of edges) {
    graph.setEdge(`${parent}`, `${child}`, {
      weight,
      minlen: boxes[child]!.row - boxes[parent]!.row,
    });
  }
  layout(graph, {
    constraints: sequence
      .slice(1)
      .map((right, at) => ({ left: `${sequence[at]}`, right: `${right}` })),
  });
  const drawn = boxes.map((box, index) => {
    const x = graph.node(`${index}`).x!;
    return { ...box, index, start: x - box.breadth / 2, end: x + box.breadth / 2 };
  });
  const first = Math.min(...drawn.map(({ start }) => start));
  const last = Math.max(...drawn.map(({ end }) => end));
  const margin = Math.max(room - (last - first), 0) / 2;

  const centres: number[] = [];
  for (const row of new Set(boxes.map((box) => box.row))) {
    const inRow = drawn.filter((box) => box.row === row).sort((a, b) => a.start - b.start);
    const ends = [first - margin - GAP, ...inRow.map(({ end }) => end)];
    const starts = [...inRow.map(({ start }) => start), last + margin + GAP];
    const slack = starts.map((start, at) => Math.max(start - ends[at]! - GAP, 0));
    const free = room - roomFor(inRow.map(({ breadth }) => breadth));
    const shrink = free / (slack.reduce((sum, each) => sum + each) || Infinity);
    let at = 0;
    inRow.forEach(({ index, breadth }, place) => {
      at += slack[place]! * shrink;
      centres[index] = at + breadth / 2;
      at += breadth + GAP;
    });
  }
  return centres;
}
