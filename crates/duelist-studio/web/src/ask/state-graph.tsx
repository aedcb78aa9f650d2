import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { type PlacedEdge, type PlacedNode, curve, place } from "./layout";
import { fighter, mind } from "./state";

const placed = computed(() => {
  const graph = fighter.value?.graph;
  return graph?.nodes.length ? place(graph) : null;
});

// Apart from `mind`, so that the graph is drawn again only when the light moves.
const liveState = computed(() => mind.value?.state);
const liveAct = computed(() => mind.value?.act);

function isLive({ kind, label }: PlacedNode) {
  return (
    (kind === "state" && label === liveState.value) || (kind === "act" && label === liveAct.value)
  );
}

function Arrow({ edge, live }: { edge: PlacedEdge; live: boolean }) {
  const path = curve(edge.points);
  return (
    <g class={live ? "graph-edge graph-live" : "graph-edge"}>
      <title>{edge.labels.join("\n")}</title>
      <path class="graph-grip" d={path} />
      <path d={path} marker-end="url(#graph-arrow)" />
      {edge.text && (
        <text x={edge.x} y={edge.y}>
          {edge.text}
        </text>
      )}
    </g>
  );
}

function Node({ node }: { node: PlacedNode }) {
  const { x, y, width, height, kind } = node;
  return (
    <g class={`graph-node graph-${kind}`} aria-current={isLive(node)} data-starts={node.starts}>
      <title>{node.label}</title>
      <rect
        x={x - width / 2}
        y={y - height / 2}
        width={width}
        height={height}
        rx={kind.endsWith("state") ? 12 : 4}
      />
      <text x={x} y={y}>
        {node.text}
      </text>
    </g>
  );
}

/** The states, or else the acts, with the live one lit. */
export function StateGraph() {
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
    maxWidth: `${width * 1.4}px`,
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
