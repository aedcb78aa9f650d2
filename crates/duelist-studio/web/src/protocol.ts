// Generated from the types in `src/protocol/`. After a change to those, run
// `INSTA_UPDATE=always cargo test -p duelist-studio --lib`.

/**
 * One arm of a choice. A choice by score has no probabilities.
 */
export type Arm = { weight: number, probability: number | null, chosen: boolean, file?: string, line?: number, text?: string, };

/**
 * A named stretch of the gap between two figures on a strip.
 */
export type Band = { name: string, from: number, to: number, };

/**
 * A place where the first fighter breaks a rule.
 */
export type Breach = { rule: string, frame: number,
/**
 * The frames of everything involved.
 */
frames: Array<number>, reason: string, };

/**
 * Something that a person can hold or press.
 */
export type Button = { id: string, label: string,
/**
 * Where a button that is held lies: `up`, `down`, `left`, `right`, `sprint` or `guard`. One
 * that has none is pressed, and takes the next free key.
 */
key: string | null, };

/**
 * The fighters. It is sent on opening and after each reload, and a `timeline` always follows it.
 */
export type Cast = {
/**
 * The name of their world.
 */
world: string,
/**
 * It is a game's recording, which can only be watched and questioned.
 */
recorded: boolean,
/**
 * Each moment has a scene.
 */
has_picture: boolean,
/**
 * A fight can be won.
 */
has_winner: boolean,
/**
 * There are entrants for a tournament.
 */
has_tournament: boolean, fighters: Array<Fighter>,
/**
 * What a reader must be told, such as that numbers are assumed.
 */
caveats: Array<string>,
/**
 * Those of the caveats that say what the world makes up in order to play a fight at all.
 */
assumptions: Array<string>,
/**
 * The files whose saving reloads the fight. Empty for bundled fighters and for a replay.
 */
watched: Array<string>, knobs: Array<Knob>,
/**
 * A recording has none.
 */
odds_setup: OddsSetup | null,
/**
 * The names that `open` takes.
 */
bundled: Array<string>, };

export type Cause = { frame: number, summary: string, steps: Array<Reason>, };

/**
 * A sense that is set to the name of a member of an enum.
 */
export type ChoiceSense = { key: string, members: Array<string>,
/**
 * As a fight starts.
 */
value: string, };

/**
 * A sense that is set to `true` or `false`.
 */
export type ConditionSense = { key: string, label: string,
/**
 * As a fight starts.
 */
on: boolean, };

/**
 * One fight of a batch. `restart` with its seed opens it.
 */
export type Extreme = { seed: number, frames: number, winner: string | null, };

export type Extremes = { shortest: Extreme, longest: Extreme, best: Extreme, worst: Extreme, };

export type FightResult = { winner: string | null,
/**
 * `knockout`, `time` or `stopped`.
 */
finish: string, hash: string, };

export type Fighter = { name: string, about: string, source: SourceFile,
/**
 * The kind of its brain, such as `brain` or `lua`.
 */
language: string, moves: Array<string>, graph: Graph,
/**
 * Empty if a person cannot play it.
 */
buttons: Array<Button>, };

export type FighterReport = { name: string, win_rate: number, ci95: [number, number],
/**
 * How often each move began.
 */
moves: { [key in string]: number },
/**
 * How often each move dealt damage.
 */
hits: { [key in string]: number }, damage: { [key in string]: number },
/**
 * The frames spent in each state.
 */
states: { [key in string]: number }, };

export type Figure = { x: number, y: number, facing: number, radius: number,
/**
 * What it has, and the most that it can have.
 */
health: [number, number], energy: [number, number],
/**
 * `free`, `guarding`, `wind_up`, `attacking`, `down` and so on.
 */
stance: string,
/**
 * The reach of its longest melee hit.
 */
reach: number, move: MoveProgress | null, effects: Array<string>, };

/**
 * A brain's states and their transitions. One with no states has its acts and moves instead.
 */
export type Graph = { nodes: Array<GraphNode>, edges: Array<GraphEdge>, };

export type GraphEdge = { from: number, to: number, label: string, };

export type GraphNode = { id: number,
/**
 * `state`, `any_state`, `act`, `move` and so on.
 */
kind: string, label: string,
/**
 * A fight starts in this state.
 */
starts: boolean, };

/**
 * A parameter or a stat. With `choices` it is a list, with `range` a slider, and otherwise text.
 */
export type Knob = { key: string, group: KnobGroup,
/**
 * As `set` takes it: `2.5m`.
 */
value: string,
/**
 * It has been set from the page.
 */
changed: boolean, choices: Array<string>, range: Slider | null, };

export type KnobGroup = "parameter" | "stat";

/**
 * In frames.
 */
export type Lengths = { min: number, p10: number, median: number, p90: number, max: number, };

/**
 * Something that happens on one frame.
 */
export type Mark = { frame: number, seat: number, target: number | null,
/**
 * `edit`, or the kind of an event: `hit`, `blocked`, `knockout` and so on.
 */
kind: string, name: string, amount: number | null, };

/**
 * What a fighter has in mind, in words.
 */
export type Mind = { state: string | null,
/**
 * The act that it began last.
 */
act: string | null,
/**
 * Its goal queue, head first.
 */
goals: Array<string>,
/**
 * Names and values.
 */
variables: Array<[string, string]>, watching: Array<string>,
/**
 * Names and values.
 */
senses: Array<[string, string]>,
/**
 * The lines of its source that ran on this frame.
 */
lines: Array<number>, };

/**
 * The fight just after a frame has been played.
 */
export type Moment = { frame: number,
/**
 * None in a world that has no picture.
 */
scene: Scene | null,
/**
 * By seat.
 */
minds: Array<Mind>, };

/**
 * The move that a figure is in, and how far through it is, from 0 to 1.
 */
export type MoveProgress = { name: string, progress: number, };

/**
 * A sentence to show for a few seconds.
 */
export type Notice = { level: NoticeLevel, text: string,
/**
 * The type of the request that failed, if one did.
 */
about: string | null, };

export type NoticeLevel = "info" | "error";

/**
 * A sense that is set to a number followed by `unit`.
 */
export type NumberSense = { key: string, unit: string, low: number, high: number,
/**
 * It takes no fractions.
 */
whole: boolean,
/**
 * As a fight starts.
 */
value: number, };

/**
 * The exact odds of one decision.
 */
export type Odds = {
/**
 * Likeliest first.
 */
outcomes: Array<Outcome>,
/**
 * The keys and values that the decision read.
 */
read: Array<[string, string]>, };

/**
 * The odds over every value of the `axes` that were asked for.
 */
export type OddsMap = { axes: Array<string>,
/**
 * Together they cover the axes.
 */
patches: Array<Patch>, };

/**
 * What can be set before the odds are asked for.
 */
export type OddsSetup = { numbers: Array<NumberSense>,
/**
 * The two numbers that the world has its map laid out by. Without one, the page chooses.
 */
plane: Plane | null, choices: Array<ChoiceSense>,
/**
 * Effects are among them.
 */
conditions: Array<ConditionSense>,
/**
 * What the key `state` takes.
 */
states: Array<string>,
/**
 * What the key `cooling` takes. That key may be repeated.
 */
cooling: Array<string>, };

export type Outcome = { name: string, probability: number,
/**
 * A fraction.
 */
exact: string | null, moves?: Array<string>, remarks?: Array<string>, };

/**
 * A rectangle in which the odds are the same. With one axis, `y` runs from 0 to 1.
 */
export type Patch = { x: [number, number], y: [number, number], outcomes: Array<Outcome>, };

export type Plane = {
/**
 * Keys of numbers.
 */
axes: [string, string],
/**
 * They are a distance, and an angle that is 0 ahead and negative to the left.
 */
polar: boolean, };

export type Problem = { message: string, help: string | null, file: string | null, line: number | null, column: number | null, };

/**
 * Why the files do not load. The last good version still runs. Empty once they load again.
 */
export type Problems = { problems: Array<Problem>,
/**
 * The files that they point into.
 */
sources: Array<SourceFile>, };

/**
 * One step of a brain's reasoning.
 */
export type Reason = {
/**
 * `test`, `roll`, `best` or `deed`.
 */
kind: string, result: string, probability?: number, arms?: Array<Arm>, file?: string, line?: number, text?: string, };

/**
 * A message from the server.
 */
export type Reply = { "type": "cast" } & Cast | { "type": "timeline" } & Timeline | { "type": "moment" } & Moment | { "type": "why" } & Why | { "type": "found", frame: number | null, } | { "type": "odds" } & Odds | { "type": "map" } & OddsMap | { "type": "playing", seat: number | null, } | { "type": "replay", name: string, text: string, } | { "type": "report" } & Report | { "type": "tournament" } & Tournament | { "type": "progress", done: number, total: number, } | { "type": "problems" } & Problems | { "type": "notice" } & Notice;

/**
 * The totals of a batch. It is sent again as more fights are played, until `fights` is `wanted`.
 */
export type Report = { wanted: number, fights: number,
/**
 * The sum of their lengths.
 */
frames: number, tick_rate: number, draws: number, timeouts: number, lengths: Lengths, fighters: Array<FighterReport>, extremes: Extremes | null, };

/**
 * A message from the page.
 */
export type Request = { "type": "open", fighter: string | null, } | { "type": "restart", seed: number, } | { "type": "seek", frame: number, } | { "type": "why", seat: number, frame: number, } | { "type": "find", seat: number, line: number, from: number, backward: boolean, } | { "type": "rule", text: string, } | { "type": "odds", at: Array<[string, string]>, } | { "type": "map", at: Array<[string, string]>, axes: Array<string>, } | { "type": "set", key: string, value: string | null, } | { "type": "play", seat: number, frame: number, } | { "type": "buttons", held: Array<string>, pressed: Array<string>, } | { "type": "stop" } | { "type": "save" } | { "type": "batch", fights: number, } | { "type": "tournament", fights: number, } | { "type": "bout", entrant: number, rival: number, };

/**
 * What there is to see. y is up, and angles are degrees anticlockwise from +x.
 */
export type Scene = {
/**
 * `disc`, which is seen from above, or `strip`, which is seen from the side.
 */
floor: string,
/**
 * From the middle of the floor to its wall.
 */
radius: number,
/**
 * What is written after a length. It may be empty.
 */
unit: string,
/**
 * What the world calls a figure's energy.
 */
energy_name: string,
/**
 * By seat.
 */
figures: Array<Figure>, threats: Array<Threat>, ranges: Array<Band>, };

/**
 * How one sense moved through the fight.
 */
export type SenseCurve = { seat: number, name: string,
/**
 * Frames, each with the sense's height from then on: 0 at its least value and 1 at its
 * greatest. A sense that never changes has one step.
 */
steps: Array<[number, number]>, };

export type Slider = { value: number, low: number, high: number, step: number, unit: string, };

export type SourceFile = { file: string, text: string, };

export type Standing = {
/**
 * Its position in `entrants`.
 */
entrant: number, win_rate: number, ci95: [number, number], };

/**
 * A sector of a circle that hurts, or is about to. With a `width` of 360 it is the whole circle.
 */
export type Threat = { seat: number,
/**
 * `swing`, `shot` or `area`.
 */
kind: string, x: number, y: number, radius: number, facing: number, width: number,
/**
 * From 0 as it is first signalled to 1 when it hurts.
 */
ripeness: number, };

/**
 * Everything about a fight that does not depend on the playhead.
 */
export type Timeline = { seed: number,
/**
 * Moments run from 0 to this. While a person plays, it is how far they have got.
 */
frames: number, tick_rate: number,
/**
 * None while a person plays, and if an error stopped the fight.
 */
result: FightResult | null,
/**
 * The error that stopped the fight, as the command line prints it.
 */
failure: string | null, tracks: Array<Track>, marks: Array<Mark>,
/**
 * Empty in a world that has a picture.
 */
curves: Array<SenseCurve>,
/**
 * The senses that the first fighter read, with the one that it read most often first.
 */
senses_read: Array<string>, rules: Array<string>, breaches: Array<Breach>,
/**
 * Where the playhead should go, if this is another fight and not a change to the same one.
 */
start: number | null,
/**
 * If it was opened from a witness, the seat that breaks a rule on frame `start`.
 */
witness: number | null, };

/**
 * The results of a round robin.
 */
export type Tournament = { entrants: Array<string>,
/**
 * For each pair.
 */
fights: number,
/**
 * How many of those the entrant of a row won against that of a column.
 */
wins: Array<Array<number>>,
/**
 * Best first.
 */
standings: Array<Standing>, caveats: Array<string>, };

/**
 * One row of the timeline. Each effect and each cooldown has its own, with a `name`.
 */
export type Track = { seat: number, kind: TrackKind, name: string | null,
/**
 * They are in order, and never overlap.
 */
spans: Array<TrackSpan>, };

/**
 * In the order in which a fighter's tracks are shown.
 */
export type TrackKind = "person" | "states" | "acts" | "moves" | "effect" | "cooldown";

/**
 * Something that lasts from the frame `from` until just before `to`.
 */
export type TrackSpan = { from: number, to: number, name: string, };

/**
 * What `duelist why` says.
 */
export type Why = { seat: number, frame: number, summary: string,
/**
 * From the nearest to the first.
 */
causes: Array<Cause>,
/**
 * The brain's text as it was on that frame, if it has been edited since.
 */
source: SourceFile | null, };
