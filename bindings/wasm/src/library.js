// Calls the functions of duelist.h in one instance of the module.

const STATUSES = /** @type {const} */ ([
  "ok",
  "bad-handle",
  "bad-argument",
  "not-found",
  "invalid",
  "fault",
  "internal",
]);

/** @typedef {typeof STATUSES[number]} Status */
/** @typedef {number | bigint | ArrayBufferView | Uint8Array[]} Argument */

/** Room for the largest result, a DuelistStep. */
const RESULT_SIZE = 16;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** The library refused a call, which has changed nothing. */
export class DuelistError extends Error {
  /** @param {Status} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "DuelistError";
    /** The kind of failure. Later releases may add more. */
    this.status = status;
  }
}

export class Library {
  #functions;
  #memory;

  /** Frees the handles of objects that have been collected. */
  finalizer = new FinalizationRegistry((/** @type {bigint} */ id) => this.call("free", id));

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    if (!exports.duelist_scratch) throw new TypeError("this module is not duelist_c.wasm");
    this.#functions = /** @type {Record<string, (...args: unknown[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  }

  /**
   * Calls `duelist_NAME`. Arrays are copied in, and the address of a result comes last:
   * a function that has none ignores it.
   * @param {string} name @param {Argument[]} args @returns {number} the result's address
   */
  call(name, ...args) {
    const size = args.reduce((/** @type {number} */ sum, arg) => sum + room(arg), RESULT_SIZE);
    const result = size < 2 ** 31 ? this.#functions.duelist_scratch(size) >>> 0 : 0;
    if (result === 0) throw new RangeError(`the module has no room for ${size} bytes`);

    let free = result + RESULT_SIZE;
    /** @param {Argument} arg @returns {number | bigint} */
    const place = (arg) => {
      if (typeof arg !== "object") return arg;
      const data = Array.isArray(arg) ? Uint32Array.from(arg.map(place), Number) : arg;
      const address = free;
      const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      new Uint8Array(this.#memory.buffer).set(bytes, address);
      free += room(data);
      return address;
    };
    const status = this.#functions[`duelist_${name}`](...args.map(place), result);
    if (status === 0) return result;
    throw new DuelistError(statusOf(status), this.string(this.#functions.duelist_error()));
  }

  /** Calls a function that gives a number. @param {string} name @param {Argument[]} args */
  number(name, ...args) {
    return this.words(this.call(name, ...args), 1)[0];
  }

  /** Calls a function that gives a string. @param {string} name @param {Argument[]} args */
  text(name, ...args) {
    return this.string(this.number(name, ...args));
  }

  /** Calls a function that gives a handle. @param {string} name @param {Argument[]} args */
  handle(name, ...args) {
    const address = this.call(name, ...args);
    return new DataView(this.#memory.buffer).getBigUint64(address, true);
  }

  /** A view that lasts until the next call. @param {number} address @param {number} count */
  words(address, count) {
    return new Int32Array(this.#memory.buffer, address >>> 0, count);
  }

  /** @param {number} address */
  string(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}

/** @param {number} number @returns {Status} */
export function statusOf(number) {
  return STATUSES[number];
}

/** The two arguments that a file is. @param {string | Uint8Array} text @returns {Argument[]} */
export function file(text) {
  const bytes = typeof text === "string" ? encoder.encode(text) : text;
  if (!(bytes instanceof Uint8Array)) throw new TypeError("a file is a string or a Uint8Array");
  return [bytes, bytes.length];
}

/** WebAssembly would silently make 0 of `undefined`, and 1 of 1.5. @param {number} number */
export function integer(number, least = 0) {
  if ((number | 0) === number && number >= least) return number;
  throw new RangeError(`expected a whole number from ${least} to 2147483647, and got ${number}`);
}

/** A string as C takes it. @param {string} text */
export function string(text) {
  if (typeof text === "string" && !text.includes("\0")) return encoder.encode(`${text}\0`);
  throw new TypeError(`expected a string with no NUL in it, and got ${text}`);
}

/**
 * The bytes that an argument takes, rounded up to keep the next aligned.
 * @param {Argument} arg @returns {number}
 */
function room(arg) {
  if (typeof arg !== "object") return 0;
  if (Array.isArray(arg)) return arg.reduce((sum, text) => sum + 8 + room(text), 0);
  return Math.ceil(arg.byteLength / 8) * 8;
}
