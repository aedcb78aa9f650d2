import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { percent } from "../compare/figures";
import type { Breach, Reason, Why } from "../protocol";
import { ask, timeline, frame, seek } from "../store";
import { chain, focus, openCause, unfold } from "./state";

type Arm = NonNullable<Reason["arms"]>[number];

interface RowProps {
  line: number | undefined;
  text: string | undefined;
  result: string;
  kind: string;
}

function Row({ line, text, result, kind }: RowProps) {
  return (
    <button
      class={`why-step ${kind}`}
      disabled={line === undefined}
      aria-current={line !== undefined && line === focus.value?.line}
      title={text}
      onClick={() => (focus.value = line === undefined ? null : { line })}
    >
      <span class="why-line">{line}</span>
      <code>{text}</code>
      <span class="why-result">{result}</span>
    </button>
  );
}

function armResult({ weight, probability, chosen }: Arm) {
  const share = probability === null ? `score ${weight}` : percent(probability);
  return chosen ? `chosen, ${share}` : share;
}

function Step({ step }: { step: Reason }) {
  return (
    <li>
      <Row line={step.line} text={step.text} result={step.result} kind={`why-${step.kind}`} />
      {step.arms?.map((arm, index) => (
        <Row
          key={index}
          line={arm.line}
          text={arm.text}
          result={armResult(arm)}
          kind={arm.chosen ? "why-arm why-chosen" : "why-arm"}
        />
      ))}
    </li>
  );
}

/** With more steps than this the dice would be out of sight, so the plain ones start folded. */
const MOST_UNFOLDED = 14;

function Steps({ steps }: { steps: Reason[] }) {
  const all = useSignal(false);
  const isKey = (step: Reason) =>
    step.kind === "roll" || step.kind === "best" || step === steps.at(-1);
  const shown = all.value || steps.length <= MOST_UNFOLDED ? steps : steps.filter(isKey);
  return (
    <ol class="why-steps">
      {shown.map((step, index) => (
        <Step key={index} step={step} />
      ))}
      {shown.length < steps.length && (
        <li>
          <button class="ask-link" onClick={() => (all.value = true)}>
            Show all {steps.length} steps
          </button>
        </li>
      )}
    </ol>
  );
}

function Causes({ why }: { why: Why }) {
  return (
    <ol class="why-causes">
      {why.causes.map((cause, index) => (
        <li key={index}>
          <button
            class="why-cause"
            aria-expanded={openCause.value === index}
            title={`Go to frame ${cause.frame}`}
            onClick={() => {
              seek(cause.frame);
              unfold(why, index);
            }}
          >
            <FrameNumber at={cause.frame} />
            <span>{cause.summary}</span>
          </button>
          {openCause.value === index && <Steps steps={cause.steps} />}
        </li>
      ))}
    </ol>
  );
}

function FrameNumber({ at }: { at: number }) {
  return <span class={at === frame.value ? "why-frame why-here" : "why-frame"}>{at}</span>;
}

function BrokenRule({ breach, asked }: { breach: Breach; asked: number }) {
  return (
    <div class="why-breach">
      <div>
        <strong>Broken rule</strong> <code>{breach.rule}</code>{" "}
        {breach.frames
          .filter((other) => other !== asked)
          .map((other) => (
            <button key={other} class="ask-link" onClick={() => ask(0, other)}>
              Why frame {other}?
            </button>
          ))}
      </div>
      <div>{breach.reason}</div>
    </div>
  );
}

/** The breaches on this frame, or else the first that the frame had a part in. */
function breachesAt({ seat, frame }: Why, breaches: Breach[]) {
  if (seat !== 0) return [];
  const here = breaches.filter((breach) => breach.frame === frame);
  return here.length > 0 ? here : breaches.filter((b) => b.frames.includes(frame)).slice(0, 1);
}

/** The causes of one decision, from the nearest to the first. */
export function WhyChain() {
  const why = chain.value;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.scrollTo(0, 0), [why]);
  if (!why) {
    return <p class="ask-empty muted">Click a move on the timeline to see why it was made.</p>;
  }
  return (
    <div class="why" ref={box}>
      {breachesAt(why, timeline.value?.breaches ?? []).map((breach, index) => (
        <BrokenRule key={index} breach={breach} asked={why.frame} />
      ))}
      <button class="why-cause why-summary" onClick={() => seek(why.frame)}>
        <FrameNumber at={why.frame} />
        <strong>{why.summary}</strong>
      </button>
      <Causes why={why} />
    </div>
  );
}
