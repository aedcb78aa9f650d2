import { Graph, layout } from "@dagrejs/dagre";
import type { Fighter, GraphNode } from "../protocol";

interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
  height: number;
}

export interface PlacedNode extends GraphNode, Box {
  text: string;
}

/** All the edges from one node to another, as one arrow. `x` and `y` are its text's. */
export interface PlacedEdge extends Box {
  from: number;
  to: number;
  labels: string[];
  text: string;
  points: Point[];
}

/** With more arrows than this, their conditions would bury the graph, so they are only tooltips. */
const MOST_LABELLED = 6;

const clip = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most - 1)}…` : text;

function arrowsOf({ edges }: Fighter["graph"]) {
  const arrows = new Map<string, PlacedEdge>();
  for (const { from, to, label } of edges) {
    const key = `${from} ${to}`;
    const arrow = arrows.get(key) ?? { from, to, labels: [], text: "", points: [], ...box(0, 0) };
    if (label) arrow.labels.push(label);
    arrows.set(key, arrow);
  }
  return [...arrows.values()].filter(({ from, to }) => from !== to);
}

const box = (width: number, height: number) => ({ x: 0, y: 0, width, height });

/** One node, with those that lead to it and those that it leads to. */
export function around({ nodes, edges }: Fighter["graph"], middle: GraphNode | undefined) {
  const near = edges.filter(({ from, to }) => from === middle?.id || to === middle?.id);
  const ids = new Set([middle?.id, ...near.flatMap(({ from, to }) => [from, to])]);
  return { nodes: nodes.filter(({ id }) => ids.has(id)), edges: near };
}

/** Lays a graph out from left to right. */
export function place(graph: Fighter["graph"]) {
  const nodes = graph.nodes.map((node): PlacedNode => {
    const text = clip(node.label, 22);
    return { ...node, text, ...box(text.length * 6.7 + 20, 24) };
  });
  const arrows = arrowsOf(graph);
  const edges = arrows.map((arrow) => {
    const text = arrows.length <= MOST_LABELLED ? clip(arrow.labels.join("; "), 18) : "";
    return { ...arrow, text, ...box(text.length * 6, text ? 14 : 0) };
  });

  // Dagre writes the positions into the objects that it is given.
  const size = { width: 0, height: 0 };
  const dagre = new Graph();
  dagre.setGraph(
    Object.assign(size, {
      rankdir: "LR",
      nodesep: 10,
      edgesep: 10,
      ranksep: 36,
      marginx: 8,
      marginy: 8,
    }),
  );
  for (const node of nodes) dagre.setNode(String(node.id), node);
  for (const edge of edges)
    dagre.setEdge(String(edge.from), String(edge.to), Object.assign(edge, { labelpos: "c" }));
  layout(dagre);
  return { nodes, edges, width: size.width, height: size.height };
}

/** An SVG path that rounds the corners between the points. */
export function curve([first, ...rest]: Point[]) {
  if (!first) return "";
  const bends = rest.slice(0, -1).map((point, index) => {
    const next = rest[index + 1] ?? point;
    const end =
      index === rest.length - 2 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x},${point.y} ${end.x},${end.y}`;
  });
  const last = rest.at(-1) ?? first;
  return `M${first.x},${first.y} ${bends.join(" ") || `L${last.x},${last.y}`}`;
}
