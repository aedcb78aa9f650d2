import { StreamLanguage } from "@codemirror/language";

const RESERVED = new Set(
  `and become best chance do else for if in let not nothing or outcome pick queue random replan
   return stay stop then try unwatch watch within cooldown`.split(/\s+/),
);

/** Words that are keywords only at the start of a line, and are plain names anywhere else. */
const OPENERS = new Set(
  `world param var enum state stopwatch countdown routine act on when otherwise plan frame enter
   exit`.split(/\s+/),
);

/** Colours for `.brain` source. It only tells tokens apart: the engine is the parser. */
export const brain = StreamLanguage.define({
  name: "brain",
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^\d[\d_]*(\.\d+)?([a-z]+|[%°])?/)) return "number";
    if (!stream.match(/^[A-Za-z_]\w*/)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    const opensLine = stream.column() === stream.indentation();
    if (RESERVED.has(word) || (opensLine && OPENERS.has(word))) return "keyword";
    if (word === "true" || word === "false") return "bool";
    return /^[A-Z]/.test(word) ? "typeName" : null;
  },
});
