// Duelist for JavaScript: the C library, built for wasm32, as objects.

import { DuelistError, Library, file, integer, statusOf, string } from "./library.js";

export { DuelistError };

/**
 * @typedef {object} Order Something for the game to do.
 * @property {number} agent The agent's position in the array that was stepped.
 * @property {typeof KINDS[number]} kind
 * @property {number} action The action's id. A cancel has 0.
 * @property {number[]} args Six, in the order of the action's parameters. The rest are 0.
 */

/**
 * @typedef {object} Fault What went wrong for one agent. The others have had their turns.
 * @property {number} agent The agent's position in the array that was stepped.
 * @property {import("./library.js").Status} status
 * @property {string} message
 */

/**
 * @typedef {object} Settings
 * @property {Record<string, string | number | boolean>} [params] Such as `{ reach: "2.5m" }`.
 * @property {Record<string, string | Uint8Array>} [tables] CSV files. For a brain's
 *   `from "data/tempers.csv"`, the key is `tempers`.
 */

const KINDS = /** @type {const} */ (["start", "cancel", "do"]);
const [ORDER_WORDS, FAULT_WORDS, LEAST] = [9, 3, -(2 ** 31)];

// Keys that only this file has.
const LIBRARY = Symbol("library");
const ID = Symbol("id");

/** One instance of the module. Its schemas, brains and agents work only with each other. */
export class Duelist {
  #library;
  #stepper;

  /** @private @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#library = new Library(instance);
    this.#stepper = this.#library.handle("stepper_new");
  }

  /** Starts the library. @param {BufferSource | WebAssembly.Module} wasm `duelist_c.wasm` */
  static async load(wasm) {
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    return new Duelist(await WebAssembly.instantiate(module));
  }

  /**
   * Reads a `.schema` file.
   * @param {string} name What errors call it.
   * @param {string | Uint8Array} text
   */
  schema(name, text) {
    const library = this.#library;
    return new Schema(library, library.handle("schema_parse", string(name), ...file(text)));
  }

  /**
   * Gives each agent one turn.
   * @param {readonly Agent[]} agents
   * @param {Int32Array} senses Those of `agents[i]` begin at `senses[i * stride]`.
   * @param {number} stride
   * @returns {{ orders: Order[], faults: Fault[] }} The orders are by agent, and in sequence.
   */
  step(agents, senses, stride) {
    const [library, needed] = [this.#library, agents.length * integer(stride)];
    if (!(senses instanceof Int32Array)) throw new TypeError("the senses must be an Int32Array");
    if (senses.length < needed) {
      throw new RangeError(`${needed} values of senses are needed, and there are ${senses.length}`);
    }
    const [ids, used] = [idsIn(library, agents), senses.subarray(0, needed)];
    const step = library.call("step", this.#stepper, ids, ids.length, used, stride);
    const [orders, orderCount, faults, faultCount] = library.words(step, 4);
    return {
      orders: Array.from({ length: orderCount }, (_, i) => {
        const [agent, kind, action, ...args] = library.words(
          orders + i * ORDER_WORDS * 4,
          ORDER_WORDS,
        );
        return { agent, kind: KINDS[kind], action, args };
      }),
      faults: Array.from({ length: faultCount }, (_, i) => {
        const [agent, status, message] = library.words(faults + i * FAULT_WORDS * 4, FAULT_WORDS);
        return { agent, status: statusOf(status), message: library.string(message) };
      }),
    };
  }

  /**
   * The text of a `.replay` file, which `duelist why` and the studio read.
   * @param {Record<string, Agent>} cast Recorded agents, by name.
   */
  replay(cast) {
    const ids = idsIn(this.#library, Object.values(cast));
    return this.#library.text("replay", ids, Object.keys(cast).map(string), ids.length);
  }
}

/** Something that the library holds. What was made from it outlives it. */
class Handle {
  /** @param {Library} library @param {bigint} id */
  constructor(library, id) {
    this[LIBRARY] = library;
    this[ID] = id;
    library.finalizer.register(this, id, this);
  }

  /** Frees it now, rather than when it is collected. */
  free() {
    if (this[LIBRARY].finalizer.unregister(this)) this[LIBRARY].call("free", this[ID]);
  }
}

/** Two instances give out the same ids. @param {Library} library @param {Handle} handle */
function idIn(library, handle) {
  if (handle?.[LIBRARY] === library) return handle[ID];
  throw new TypeError("expected an object that the same Duelist made");
}

/** @param {Library} library @param {readonly Handle[]} handles */
function idsIn(library, handles) {
  return BigUint64Array.from(handles, (handle) => idIn(library, handle));
}

/** What the brains of one world can read, order and hear. `Duelist.schema` makes one. */
export class Schema extends Handle {
  /** How many frames a second has. */
  get tickRate() {
    return this[LIBRARY].number("schema_tick_rate", this[ID]);
  }

  /** How many values one agent's senses are. */
  get senseCount() {
    return this[LIBRARY].number("schema_sense_count", this[ID]);
  }

  /** @param {string} name "distance", "has(aura)", or "has" for its first element. */
  senseOffset(name) {
    return this[LIBRARY].number("schema_sense_offset", this[ID], string(name));
  }

  /** @param {number} offset */
  senseName(offset) {
    return this[LIBRARY].text("schema_sense_name", this[ID], integer(offset));
  }

  /** @param {string} name */
  actionId(name) {
    return this[LIBRARY].number("schema_action_id", this[ID], string(name));
  }

  /** @param {number} id */
  actionName(id) {
    return this[LIBRARY].text("schema_action_name", this[ID], integer(id));
  }

  /** @param {string} name */
  eventId(name) {
    return this[LIBRARY].number("schema_event_id", this[ID], string(name));
  }

  /** @param {number} id */
  eventName(id) {
    return this[LIBRARY].text("schema_event_name", this[ID], integer(id));
  }

  /** @param {string} enumName @param {string} name */
  memberValue(enumName, name) {
    return this[LIBRARY].number("schema_member_value", this[ID], string(enumName), string(name));
  }

  /** @param {string} enumName @param {number} value */
  memberName(enumName, value) {
    return this[LIBRARY].text("schema_member_name", this[ID], string(enumName), integer(value));
  }

  /**
   * Checks and compiles a `.brain` file.
   * @param {string} name What errors and replays call it.
   * @param {string | Uint8Array} text
   * @param {Settings} settings
   */
  brain(name, text, { params = {}, tables = {} } = {}) {
    const library = this[LIBRARY];
    const settings = library.handle("settings_new");
    try {
      for (const [key, value] of Object.entries(params)) {
        library.call("settings_set", settings, string(key), string(String(value)));
      }
      for (const [key, table] of Object.entries(tables)) {
        library.call("settings_add_table", settings, string(key), ...file(table));
      }
      const id = library.handle("brain_load", this[ID], settings, string(name), ...file(text));
      return new Brain(library, id);
    } finally {
      library.call("free", settings);
    }
  }
}

/** A compiled `.brain` file, which any number of agents share. `Schema.brain` makes one. */
export class Brain extends Handle {
  /**
   * An agent that has not had a turn. The same seed and turns give the same orders everywhere.
   * @param {number | bigint} seed A whole number, of which the low 64 bits count.
   */
  spawn(seed) {
    return new Agent(this[LIBRARY], this[LIBRARY].handle("agent_spawn", this[ID], BigInt(seed)));
  }
}

/** A brain's memory of one character, with its own dice. `Brain.spawn` makes one. */
export class Agent extends Handle {
  /** The name of its state, or "" if its brain has no states. */
  get state() {
    return this[LIBRARY].text("agent_state", this[ID]);
  }

  /** The goal that was ordered last has begun. Its cooldown starts only with this. */
  started() {
    this[LIBRARY].call("agent_started", this[ID]);
  }

  /** The goal has ended well, so the next in the queue is up. */
  succeeded() {
    this[LIBRARY].call("agent_succeeded", this[ID]);
  }

  /** The goal has ended badly, or cannot be done. */
  failed() {
    this[LIBRARY].call("agent_failed", this[ID]);
  }

  /**
   * Whether the body is in something that it cannot break off. This holds until it is set again.
   * @param {boolean} committed
   */
  setCommitted(committed) {
    this[LIBRARY].call("agent_set_committed", this[ID], committed ? 1 : 0);
  }

  /**
   * The next turn comes this many frames after the last, in place of one.
   * @param {number} frames
   */
  setElapsed(frames) {
    this[LIBRARY].call("agent_set_elapsed", this[ID], integer(frames));
  }

  /**
   * Something happened to the agent.
   * @param {number} eventId
   * @param {number} value What the event carries.
   */
  hear(eventId, value = 0) {
    this[LIBRARY].call("agent_hear", this[ID], integer(eventId), integer(value, LEAST));
  }

  /** A new agent that is an exact copy, with the same dice, news and recording. */
  clone() {
    return new Agent(this[LIBRARY], this[LIBRARY].handle("agent_clone", this[ID]));
  }

  /**
   * Becomes an exact copy of another agent, for rollback.
   * @param {Agent} source
   */
  copyFrom(source) {
    this[LIBRARY].call("agent_copy", this[ID], idIn(this[LIBRARY], source));
  }

  /** The agent as a text of JSON, for a saved game. It can be restored into an edited brain. */
  snapshot() {
    return this[LIBRARY].text("agent_snapshot", this[ID]);
  }

  /**
   * Becomes what it was in a snapshot, and returns what its brain has no place for.
   * @param {string | Uint8Array} snapshot
   */
  restore(snapshot) {
    return lines(this[LIBRARY].text("agent_restore", this[ID], ...file(snapshot)));
  }

  /**
   * Goes on with an edited brain for an equal schema, and returns what that has no place for.
   * @param {Brain} brain
   */
  reload(brain) {
    return lines(this[LIBRARY].text("agent_reload", this[ID], idIn(this[LIBRARY], brain)));
  }

  /**
   * Its mind in words, for a debug overlay.
   * @returns {{ goals: string[], variables: [string, string][], watching: string[] }}
   */
  glimpse() {
    return JSON.parse(this[LIBRARY].text("agent_glimpse", this[ID]));
  }

  /**
   * Begins a new recording for `Duelist.replay`.
   * @param {number} frame The number of its next turn in the replay.
   */
  record(frame = 0) {
    this[LIBRARY].call("agent_record", this[ID], integer(frame));
  }

  /** Records no more turns, and keeps those so far. */
  stopRecording() {
    this[LIBRARY].call("agent_stop_recording", this[ID]);
  }
}

/** @param {string} text */
function lines(text) {
  return text.split("\n").slice(0, -1);
}
