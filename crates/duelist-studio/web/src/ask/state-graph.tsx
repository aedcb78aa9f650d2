import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { GraphNode } from "../protocol";
import { timeline, seat } from "../store";
import { type PlacedEdge, type PlacedNode, around, curve, place } from "./layout";
import { fighter, mind } from "./state";

type Part = Pick<GraphNode, "kind" | "label">;

/** A graph of more nodes than this is a tangle, so only the live node's neighbours are drawn. */
const MOST_DRAWN = 16;

// Apart from `mind`, so that the graph is drawn again only when the light moves.
const liveState = computed(() => mind.value?.state);
const liveAct = computed(() => mind.value?.act);

function isLive({ kind, label }: Part) {
  return (
    (kind === "state" && label === liveState.value) || (kind === "act" && label === liveAct.value)
  );
}

const whole = computed(() => fighter.value?.graph ?? { nodes: [], edges: [] });
const crowded = computed(() => whole.value.nodes.length > MOST_DRAWN);

const placed = computed(() => {
  const graph = whole.value;
  const drawn = crowded.value ? around(graph, graph.nodes.find(isLive) ?? graph.nodes[0]) : graph;
  return drawn.nodes.length > 0 ? place(drawn) : null;
});

function Label({ box, radius }: { box: PlacedNode | PlacedEdge; radius: number }) {
  const { x, y, width, height, text } = box;
  return (
    <>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={radius} />
      <text x={x} y={y}>
        {text}
      </text>
    </>
  );
}

function Arrow({ edge, live }: { edge: PlacedEdge; live: boolean }) {
  const path = curve(edge.points);
  return (
    <g class={live ? "graph-edge graph-live" : "graph-edge"}>
      <title>{edge.labels.join("\n")}</title>
      <path class="graph-grip" d={path} />
      <path d={path} marker-end="url(#graph-arrow)" />
      {edge.text && <Label box={edge} radius={0} />}
    </g>
  );
}

function Node({ node }: { node: PlacedNode }) {
  return (
    <g
      class={`graph-node graph-${node.kind}`}
      aria-current={isLive(node)}
      data-starts={node.starts}
    >
      <title>{node.label}</title>
      <Label box={node} radius={node.kind.endsWith("state") ? 12 : 4} />
    </g>
  );
}

function Drawing() {
  const box = useRef<HTMLDivElement>(null);
  const graph = placed.value;
  const live = graph?.nodes.find(isLive);
  useEffect(() => {
    box.current
      ?.querySelector("[aria-current=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [live]);
  if (!graph) return <p class="ask-empty muted">This brain has no states or acts.</p>;

  const { nodes, edges, width, height } = graph;
  // It fits its box, unless that would make it too small to read: then it scrolls.
  const limits = {
    minWidth: `${width * 0.7}px`,
    minHeight: `${height * 0.7}px`,
    maxWidth: `${width * 1.25}px`,
  };
  return (
    <div class="graph" ref={box}>
      <svg viewBox={`0 0 ${width} ${height}`} style={limits} role="group" aria-label="State graph">
        <marker
          id="graph-arrow"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" />
        </marker>
        {edges.map((edge) => (
          <Arrow
            key={`${edge.from} ${edge.to}`}
            edge={edge}
            live={[edge.from, edge.to].includes(live?.id ?? -1)}
          />
        ))}
        {nodes.map((node) => (
          <Node key={node.id} node={node} />
        ))}
      </svg>
    </div>
  );
}

/** What the drawing leaves out: the rest of a crowded graph, or the acts that states have begun. */
const listed = computed((): Part[] => {
  const parts = whole.value.nodes.filter(({ kind }) => kind === "state" || kind === "act");
  if (crowded.value) return parts;
  if (parts.some(({ kind }) => kind === "act")) return [];
  const track = timeline.value?.tracks.find((it) => it.seat === seat.value && it.kind === "acts");
  const acts = new Set(track?.spans.map(({ name }) => name));
  return [...acts].sort().map((label) => ({ kind: "act", label }));
});

/** The states and the acts, with the live ones lit. */
export function StateGraph() {
  return (
    <div class="graph-box">
      <Drawing />
      <ul class="graph-acts">
        {listed.value.map((part) => (
          <li key={part.label} class="chip" aria-current={isLive(part)}>
            {part.label}
          </li>
        ))}
      </ul>
    </div>
  );
}
