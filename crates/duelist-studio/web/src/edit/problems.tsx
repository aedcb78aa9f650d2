import { useMemo } from "preact/hooks";
import { Source, baseName } from "../ask/source";
import type { Problem, SourceFile } from "../protocol";
import { problems, side, view } from "../store";

function place({ file, line, column }: Problem) {
  return [file && baseName(file), line, column].filter((part) => part !== null).join(":");
}

const isIn = (source: SourceFile) => (problem: Problem) =>
  problem.file === source.file && problem.line !== null;

function FaultyFile({ source, all }: { source: SourceFile; all: Problem[] }) {
  const marks = useMemo(
    () =>
      all
        .filter(isIn(source))
        .map((problem) => ({ line: problem.line ?? 1, kind: "problem" as const, problem })),
    [source, all],
  );
  if (!marks[0]) return null;
  return (
    <div class="faulty-file">
      <code>{marks.map(({ problem }) => place(problem)).join(", ")}</code>
      <Source source={source} marks={marks} reveal={marks[0]} />
    </div>
  );
}

/** Why the files do not load: each problem at its line, or by itself if it has none. */
export function Problems() {
  if (!problems.value?.problems.length) return null;
  const { problems: all, sources } = problems.value;
  const unplaced = all.filter((problem) => !sources.some((source) => isIn(source)(problem)));
  return (
    <section class="problems" aria-label="Problems">
      <h2>The files do not load. The last good version is still running.</h2>
      {unplaced.map((problem, index) => (
        <p key={index}>
          <code>{place(problem)}</code> <strong>{problem.message}</strong> {problem.help}
        </p>
      ))}
      {sources.map((source) => (
        <FaultyFile key={source.file} source={source} all={all} />
      ))}
    </section>
  );
}

function showProblems() {
  view.value = "watch";
  side.value = "edit";
}

/** The first problem, for wherever the Edit tab is out of sight. */
export function ProblemBanner() {
  const [first, ...others] = problems.value?.problems ?? [];
  if (!first || (view.value === "watch" && side.value === "edit")) return null;
  return (
    <div class="problem-banner" role="alert">
      <code>{place(first)}</code>
      <strong>{first.message}</strong>
      <span>
        {others.length > 0 && `And ${others.length} more. `}The last good version is still running.
      </span>
      <button onClick={showProblems}>Show</button>
    </div>
  );
}
