// What the batch that is played behind every change is compared with.

import { signal } from "@preact/signals";
import type { Report } from "../protocol";
import { cast, onReply, report } from "../store";

/** The batch before the knobs were turned, or before the file was last saved. */
export const baseline = signal<Report | undefined>(undefined);

/** The report on show is of fighters that have changed since. */
export const stale = signal(false);

/** The last batch that was played with no knob turned. */
let untouched: Report | undefined;

onReply("report", (batch) => {
  stale.value = false;
  if (!cast.value?.knobs.some((knob) => knob.changed)) untouched = batch;
});

onReply("cast", ({ fighters }) => {
  stale.value = true;
  if (!report.value || untouched?.fighters[0]?.name !== fighters[0]?.name) untouched = undefined;
  baseline.value = untouched;
});
