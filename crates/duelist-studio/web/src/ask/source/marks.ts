import { type Range, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  WidgetType,
  gutterLineClass,
} from "@codemirror/view";
import type { Problem } from "../../protocol";

/** A line to tint. `kind` becomes the class `line-KIND`, on the line and on its number. */
export interface LineMark {
  line: number;
  kind: "recent" | "ran" | "cause" | "focus" | "problem";
  /** Told under the line. */
  problem?: Problem;
}

class NumberClass extends GutterMarker {
  constructor(name: string) {
    super();
    this.elementClass = name;
  }

  override eq(other: GutterMarker) {
    return other.elementClass === this.elementClass;
  }
}

class ProblemNote extends WidgetType {
  constructor(private readonly problem: Problem) {
    super();
  }

  override eq(other: ProblemNote) {
    return other.problem === this.problem;
  }

  toDOM() {
    const note = document.createElement("div");
    note.className = "problem-note";
    note.appendChild(document.createElement("strong")).textContent = this.problem.message;
    note.appendChild(document.createElement("div")).textContent = this.problem.help;
    return note;
  }
}

function problemDecorations(problem: Problem, line: { from: number; to: number; text: string }) {
  const note = Decoration.widget({ widget: new ProblemNote(problem), block: true, side: 1 });
  const offset = (problem.column ?? Infinity) - 1;
  const token = /^(\w+|\S)/.exec(line.text.slice(offset))?.[0];
  if (!token) return [note.range(line.to)];
  const from = line.from + offset;
  const squiggle = Decoration.mark({ class: "problem-token" }).range(from, from + token.length);
  return [note.range(line.to), squiggle];
}

function decorate(doc: Text, marks: readonly LineMark[]) {
  const lines: Range<Decoration>[] = [];
  const numbers: Range<GutterMarker>[] = [];
  for (const mark of marks) {
    if (mark.line < 1 || mark.line > doc.lines) continue;
    const line = doc.line(mark.line);
    const name = `line-${mark.kind}`;
    lines.push(Decoration.line({ class: name }).range(line.from));
    numbers.push(new NumberClass(name).range(line.from));
    if (mark.problem) lines.push(...problemDecorations(mark.problem, line));
  }
  return { lines: RangeSet.of(lines, true), numbers: RangeSet.of(numbers, true) };
}

export const setMarks = StateEffect.define<readonly LineMark[]>();

/** The text of a view never changes, so marks are replaced whole and never mapped. */
export const lineMarks = StateField.define<ReturnType<typeof decorate>>({
  create: (state) => decorate(state.doc, []),
  update: (value, change) =>
    change.effects.reduce(
      (last, effect) => (effect.is(setMarks) ? decorate(change.state.doc, effect.value) : last),
      value,
    ),
  provide: (field) => [
    EditorView.decorations.from(field, (value) => value.lines),
    gutterLineClass.from(field, (value) => value.numbers),
  ],
});
