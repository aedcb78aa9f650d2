// What the page and the server say to each other over `/socket`, as JSON text.
// The Rust side is `src/protocol.rs`. A seat is a fighter's position in `Cast.fighters`.

export type Request =
  /** Starts over with a bundled fighter, or with `null` with what the studio was started on. */
  | { type: "open"; fighter: string | null }
  /** A new fight of the fighters as they now are, with no inputs. */
  | { type: "restart"; seed: number }
  /** Answered by one `moment`. A reload takes effect at the frame that was sought last. */
  | { type: "seek"; frame: number }
  | { type: "why"; seat: number; frame: number }
  /** Looks for the nearest frame after `from`, or before it, on which a line runs. */
  | { type: "find"; seat: number; line: number; from: number; backward: boolean }
  /** Holds the first fighter to one more rule. Answered by a `film`, or by a `notice`. */
  | { type: "rule"; text: string }
  /** The odds of the first fighter's next decision. Only the latest is sure of an answer. */
  | { type: "odds"; at: Situation }
  /** The same over the whole plane. The plane's own keys in `at` are ignored. */
  | { type: "map"; at: Situation }
  /** Sets a knob of the first fighter, or with `null` puts it back. */
  | { type: "set"; key: string; value: string | null }
  /** Takes over a fighter. The server then sends 30 moments a second until `stop` or the end. */
  | { type: "play"; seat: number; frame: number }
  /** The ids of the buttons that are down, and of those that went down since the last message. */
  | { type: "buttons"; held: string[]; pressed: string[] }
  /** Hands the fighter back to its brain, which finishes the fight. */
  | { type: "stop" }
  | { type: "save" }
  /** A first batch is played unasked, whenever the fighters change. */
  | { type: "batch"; fights: number }
  | { type: "tournament"; fights: number }
  /** Opens a fight that `entrant` won against `rival` in the last tournament, or else any. */
  | { type: "bout"; entrant: number; rival: number };

/** Pairs as `--at` takes them. A dial, a switch or a state that is left out has its first value. */
export type Situation = [key: string, value: string][];

export type Reply =
  | ({ type: "cast" } & Cast)
  | ({ type: "film" } & Film)
  | ({ type: "moment" } & Moment)
  | ({ type: "why" } & Why)
  | { type: "found"; frame: number | null }
  | ({ type: "odds" } & Odds)
  | ({ type: "map" } & OddsMap)
  /** The seat that a person has, or `null` once play has stopped. */
  | { type: "playing"; seat: number | null }
  | { type: "replay"; name: string; text: string }
  /** Sent again as more fights are played, until `fights` reaches `wanted`. */
  | ({ type: "report"; wanted: number } & Report)
  | ({ type: "tournament" } & Tournament)
  /** How far the tournament has got. */
  | { type: "progress"; done: number; total: number }
  /** Why the files do not load. The last good version still runs. Empty once they load again. */
  | { type: "problems"; problems: Problem[]; sources: SourceFile[] }
  /** `about` is the type of the request that failed, if one did. */
  | { type: "notice"; level: "info" | "error"; text: string; about: string | null };

// The fighters. Sent on opening and after each reload, and always followed by a `film`.

export interface Cast {
  /** `ring`, `lane`, or in a recording the name of the game's own. */
  world: string;
  /** It is a game's recording, which can only be watched and questioned. */
  recorded: boolean;
  fighters: Fighter[];
  /** What a reader must be told, such as that numbers are assumed. */
  caveats: string[];
  /** The files whose saving reloads the fight. Empty for bundled fighters and for a replay. */
  watched: string[];
  knobs: Knob[];
  probe: Probe | null;
  /** What `open` takes. */
  bundled: string[];
}

export interface Fighter {
  name: string;
  about: string;
  source: SourceFile;
  language: "brain" | "lua";
  moves: string[];
  graph: { nodes: GraphNode[]; edges: GraphEdge[] };
  buttons: Button[];
}

export interface SourceFile {
  file: string;
  text: string;
}

/** The states and their transitions. A brain with no states has its acts and moves instead. */
export interface GraphNode {
  id: number;
  kind: "state" | "any_state" | "act" | "routine" | "handler" | "move" | "action" | "effect";
  label: string;
  starts: boolean;
}

export interface GraphEdge {
  from: number;
  to: number;
  label: string;
}

/**
 * Both worlds have `forward` and `back`. The ring adds `left`, `right`, `run` and `guard`, and the
 * lane `dash`; all of those are held. The rest are moves, which are pressed, in the order of keys.
 */
export interface Button {
  id: string;
  label: string;
  held: boolean;
}

/** A parameter or a stat. With `choices` it is a list, with `range` a slider, and else text. */
export interface Knob {
  key: string;
  group: "parameter" | "stat";
  /** As `set` takes it: `2.5m`. */
  value: string;
  /** It has been set from the page. */
  changed: boolean;
  choices: string[];
  range: { value: number; low: number; high: number; step: number; unit: string } | null;
}

/** What can be set up for the odds. */
export interface Probe {
  /** `distance` and `angle` in the ring (0 ahead, negative to the left); `gap` and `guts` in the lane. */
  plane: [Dial, Dial];
  dials: Dial[];
  /** Conditions, effects among them. Each takes `true` or `false`. */
  switches: { key: string; label: string; on: boolean }[];
  /** For the key `state`. */
  states: string[];
  /** For the key `cooling`, which may be repeated. */
  cooling: string[];
}

/** A value is sent as its number followed by `unit`. */
export interface Dial {
  key: string;
  unit: string;
  low: number;
  high: number;
  value: number;
}

// One fight.

export interface Film {
  seed: number;
  /** Moments run from 0 to this. While a person plays, it is how far they have got. */
  frames: number;
  tick_rate: number;
  /** `null` while a person plays, and if a fault stopped the fight. */
  result: { winner: string | null; finish: string; hash: string } | null;
  lanes: Lane[];
  marks: Mark[];
  /** In a recording, the senses that change. */
  traces: Trace[];
  rules: string[];
  breaches: Breach[];
  /** Where the playhead should go: set for another fight, and `null` for a change to this one. */
  start: number | null;
  /** It was opened from a witness, whose broken rule is on frame `start`. */
  witness: boolean;
}

/** Effects and cooldowns have a lane each, with a `name`. The spans of a lane never overlap. */
export interface Lane {
  seat: number;
  kind: "states" | "acts" | "moves" | "effect" | "cooldown" | "person";
  name: string | null;
  spans: { from: number; to: number; name: string }[];
}

/** `kind` is `edit`, or that of an event: `hit`, `critical`, `blocked`, `dodged`, `knockout`... */
export interface Mark {
  frame: number;
  seat: number;
  target: number | null;
  kind: string;
  name: string;
  amount: number | null;
}

export interface Trace {
  seat: number;
  name: string;
  /** From each frame on, the sense is this far from its least value to its greatest. */
  steps: [frame: number, height: number][];
}

export interface Breach {
  rule: string;
  frame: number;
  /** The frames of everything involved. */
  frames: number[];
  reason: string;
}

/** The fight just after a frame has been played. */
export interface Moment {
  frame: number;
  /** A recording has none. */
  scene: Scene | null;
  minds: Mind[];
}

/** The ring is in metres, with y up and angles in degrees anticlockwise from +x. The lane has y = 0. */
export interface Scene {
  /** The ring's radius, or how far each wall of the lane is from its middle. */
  radius: number;
  figures: Figure[];
  /** Hit sectors, projectiles and marked ground. */
  threats: Threat[];
  /** In the lane: each range, as the gaps that it covers. */
  ranges: { name: string; from: number; to: number }[];
}

export interface Figure {
  x: number;
  y: number;
  facing: number;
  /** In the lane the gap runs from one figure's edge to the other's. */
  radius: number;
  health: [now: number, most: number];
  /** Stamina in the ring, and guts in the lane. */
  energy: [now: number, most: number];
  stance: "free" | "guarding" | "wind_up" | "attacking" | "recovering" | "untouchable" | "parrying" | "dashing" | "staggered" | "down";
  /** The move that it is in, and how far through, from 0 to 1. */
  move: { name: string; progress: number } | null;
  effects: string[];
  /** The reach of its longest melee hit; 0 in the lane. */
  reach: number;
}

/** A sector of a circle; with a `width` of 360 the whole circle. */
export interface Threat {
  seat: number;
  kind: "swing" | "shot" | "area";
  x: number;
  y: number;
  radius: number;
  facing: number;
  width: number;
  /** From 0 as it is first signalled to 1 when it hurts. */
  ripeness: number;
}

export interface Mind {
  state: string | null;
  /** The act that it began last. */
  act: string | null;
  /** Head first. */
  goals: string[];
  variables: [name: string, value: string][];
  watching: string[];
  senses: [name: string, value: string][];
  /** The lines of its source that ran on this frame. */
  lines: number[];
}

export interface Why {
  seat: number;
  frame: number;
  summary: string;
  /** From the nearest to the first. */
  causes: { frame: number; summary: string; steps: Reason[] }[];
  /** The brain's text as it was on that frame, if it has been edited since. */
  source: SourceFile | null;
}

export interface Reason {
  kind: "test" | "roll" | "best" | "deed";
  line?: number;
  text?: string;
  result: string;
  probability?: number;
  arms?: { line?: number; text?: string; weight: number; probability: number | null; chosen: boolean }[];
}

export interface Problem {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
  column: number | null;
}

// Odds and batches.

export interface Outcome {
  name: string;
  probability: number;
  /** A fraction. */
  exact: string | null;
  moves?: string[];
  remarks?: string[];
}

export interface Odds {
  /** Likeliest first. */
  outcomes: Outcome[];
  /** What the decision read. */
  read: [key: string, value: string][];
}

/** Patches of the plane, in the units and the order of `Probe.plane`. Together they cover it. */
export interface OddsMap {
  patches: { x: [number, number]; y: [number, number]; outcomes: Outcome[] }[];
}

/** As `duelist sim --json` prints it. */
export interface Report {
  fights: number;
  draws: number;
  timeouts: number;
  tick_rate: number;
  /** In frames. */
  lengths: { mean: number; min: number; p10: number; median: number; p90: number; max: number };
  fighters: {
    name: string;
    wins: number;
    win_rate: number;
    ci95: [number, number];
    moves: Record<string, number>;
    hits: Record<string, number>;
    damage: Record<string, number>;
    states: Record<string, number>;
  }[];
  /** `restart` with a seed opens its fight. */
  extremes: Record<"shortest" | "longest" | "best" | "worst", Extreme> | null;
}

export interface Extreme {
  seed: number;
  frames: number;
  winner: string | null;
  margin: number;
}

export interface Tournament {
  entrants: string[];
  fights: number;
  /** How many of their `fights` the entrant of a row won against that of a column. */
  wins: number[][];
  /** Best first. */
  standings: { entrant: number; win_rate: number; ci95: [number, number] }[];
  caveats: string[];
}
