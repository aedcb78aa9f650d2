import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SourceFile } from "../../protocol";
import { brain } from "./brain";
import { type LineMark, lineMarks, setMarks } from "./marks";
import "./source.css";

export type { LineMark };

const LANGUAGES = new Map([
  ["brain", brain],
  ["lua", StreamLanguage.define(lua)],
]);

interface Props {
  source: SourceFile;
  marks: readonly LineMark[];
  /** Each new object scrolls its line into view, even if the line is the same. */
  reveal: { line: number } | null;
  onLineNumber?: (line: number, event: MouseEvent) => void;
}

/** The last part of a path. */
export function baseName(file: string) {
  return file.split(/[\\/]/).at(-1) ?? file;
}

function stateFor({ file, text }: SourceFile, onLineNumber: Required<Props>["onLineNumber"]) {
  const mousedown = (view: EditorView, block: { from: number }, event: Event) => {
    if (event instanceof MouseEvent) onLineNumber(view.state.doc.lineAt(block.from).number, event);
    return true;
  };
  return EditorState.create({
    doc: text,
    extensions: [
      EditorView.editable.of(false),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Source of ${baseName(file)}` }),
      lineNumbers({ domEventHandlers: { mousedown } }),
      LANGUAGES.get(file.split(".").at(-1) ?? "") ?? [],
      syntaxHighlighting(classHighlighter),
      lineMarks,
    ],
  });
}

function scrollToLine(view: EditorView, line: number) {
  const { from } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
  const { top, bottom } = view.lineBlockAt(from);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const margin = view.defaultLineHeight;
  if (top >= scrollTop && bottom + margin <= scrollTop + clientHeight) return;
  view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
}

/** A file, read-only and in colour, with some of its lines marked. */
export function Source({ source, marks, reveal, onLineNumber }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const handler = useRef(onLineNumber);
  handler.current = onLineNumber;
  const { file, text } = source;

  useLayoutEffect(() => {
    if (host.current) view.current = new EditorView({ parent: host.current });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    view.current?.setState(stateFor({ file, text }, (...click) => handler.current?.(...click)));
  }, [file, text]);

  // Most frames light the same lines as the last, and need not disturb the editor.
  const marked = JSON.stringify(marks);
  useLayoutEffect(() => {
    view.current?.dispatch({ effects: setMarks.of(marks) });
  }, [marked, file, text]);

  useLayoutEffect(() => {
    if (view.current && reveal) scrollToLine(view.current, reveal.line);
  }, [reveal, file, text]);

  return <div ref={host} class={onLineNumber ? "source source-findable" : "source"} />;
}
