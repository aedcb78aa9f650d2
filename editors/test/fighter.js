// Holds TOML against the fighter schema, as an editor does.

import { Ajv } from "ajv";
import { parse } from "smol-toml";
import { read } from "./project.js";

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [description]
 * @property {Record<string, Schema>} [definitions]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | false} [additionalProperties]
 * @property {Schema} [items]
 * @property {Schema[]} [allOf]
 * @property {Schema[]} [anyOf]
 * @property {string[]} [required]
 * @property {string[]} [enum]
 */

/** @type {Schema & { definitions: Record<string, Schema> }} */
export const schema = JSON.parse(read("editors/fighter.schema.json"));

// Unions are plain JSON Schema, and editors word their errors far better than those of `anyOf`.
const validate = new Ajv({ strict: true, allowUnionTypes: true }).compile(schema);

/**
 * The path of the first fault, such as `/body/health`, or `undefined` if there is none.
 * @param {string} toml
 */
export function fault(toml) {
  return validate(parse(toml)) ? undefined : validate.errors?.[0].instancePath;
}
