// The command line, as the tests' second opinion and as their source of files.

import { spawnSync } from "node:child_process";
import { duelist } from "./harness";

/** Runs a command that should end with this status, and gives what it printed. */
export function run(args: string[], status = 0): string {
  const ended = spawnSync(duelist, args, { encoding: "utf8" });
  if (ended.status !== status) throw new Error(`duelist ${args.join(" ")}: ${ended.stderr}`);
  return ended.stdout;
}

export const runJson = <T>(...args: string[]) => JSON.parse(run([...args, "--json"])) as T;
