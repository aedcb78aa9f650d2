import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertDuelistAgrees, blocks, captured, constant, files, read } from "./project.js";
import { contributes, language } from "./tokens.js";

const SYNTAX = "crates/duelist-lang/src/syntax";
const brain = await language("source.brain");
const schema = await language("source.duelist-schema");

describe("the grammar of brains", () => {
  const { assertScopes, assertClean } = brain;
  const DECLARES = "storage.type";
  const STATE = "entity.name.type.state";
  const TYPE = "support.type.primitive";
  const NAME = "variable.other";

  test("scopes declarations", () => {
    assertScopes(
      "«world» «ring» #« a { note»",
      "keyword.other",
      "entity.name.namespace",
      "comment",
    );
    assertScopes("«param» «band»[Range]: «length» = 1m", DECLARES, `${NAME}.constant`, TYPE);
    assertScopes(
      "«var» a = 0; «countdown» b; «stopwatch» «âge»",
      DECLARES,
      DECLARES,
      DECLARES,
      NAME,
    );
    assertScopes(
      "let «faces»(«a», b: «angle») = a",
      "entity.name.function",
      "variable.parameter",
      TYPE,
    );
    assertScopes("«routine» hit(it: «Move») {}", DECLARES, "entity.name.type.enum");
    assertScopes("«act» «Roar» {}", DECLARES, "entity.name.function");
    assertScopes("«enum» Mood { calm\n«wild» }", DECLARES, `${NAME}.enummember`);
    assertScopes("«state» «mood» = calm\n«goals» 16", DECLARES, NAME, "keyword.other");
    assertScopes(
      'param p = A «from» «"#.csv"» {\na: «frames» }',
      "keyword.control",
      "string",
      TYPE,
    );
  });

  test("scopes states, rules and handlers", () => {
    assertScopes(
      "state «Idle»\n{ «exit» {}; «plan» {} }",
      STATE,
      "keyword.control",
      "keyword.control",
    );
    assertScopes("«when» a «->» «Rest»", "keyword.control.rule", "keyword.operator", STATE);
    assertScopes("«otherwise» -> «stay»", "keyword.control.rule", "keyword.control");
    assertScopes("«on» «damaged»(n) {}", "keyword.control.handler", "entity.name.function.event");
    assertScopes("on «any» { become «Rest» }", "constant.language", STATE);
  });

  test("scopes statements", () => {
    const [ACTION, COOLDOWN] = ["entity.name.function.action", "keyword.control.cooldown"];
    assertScopes(
      "plan { queue «3030» «for» 1s; try «a»(«run»: true) }",
      ACTION,
      "keyword.control",
      ACTION,
      "variable.parameter",
    );
    assertScopes("plan { unwatch «all»; outcome «Won» }", "constant.language", "entity.name.label");
    assertScopes("plan { pick { 1: A «cooldown» 2s «of» a or b else 1 } }", COOLDOWN, COOLDOWN);
    assertScopes(
      "plan { best {\n1: queue a within 1s «cooldown» t «of» «left»\n} }",
      COOLDOWN,
      COOLDOWN,
      NAME,
    );
  });

  test("scopes expressions", () => {
    const [NUMBER, SECTOR] = ["constant.numeric", "constant.language.sector"];
    assertScopes(
      "let a = b in «1_000»«..»«2.5»«m»",
      NUMBER,
      "keyword.operator.range",
      NUMBER,
      "keyword.other.unit",
    );
    assertScopes("let a = angle within 90° «left» or angle within (w) «ahead»", SECTOR, SECTOR);
    assertScopes(
      "let a = «state» «!=» «Side.left»",
      "variable.language",
      "keyword.operator.comparison",
      NAME,
    );
  });

  test("leaves a keyword alone outside its own place", () => {
    const words = [
      ...constant(`${SYNTAX}/item.rs`, "DECLARATIONS").filter(
        (it) => !["let", "state"].includes(it),
      ),
      ...constant(`${SYNTAX}/item.rs`, "BEHAVIOURS"),
      ...["world", "from", "cooldown", "of", "all", "any", "left", "ahead", "min", "time"],
    ];
    for (const word of words) {
      const marked = `world ring
        var «W» = 0
        let near = «W» > 1 and
            «W» in 1..2
        plan {
            «W» = 1
            if 1 < «W» { pick { «W»: «W» = 2, 1 if «W» > 0: nothing } }
            queue wait within «W» * 1s
        }`.replaceAll("W", word);
      assertScopes(marked, ...Array(9).fill(NAME));
      assertDuelistAgrees({ "a.brain": marked.replace(/[«»]/g, "") }, true);
    }
    assertScopes("let a = «rival.in» + «stop.watch» + «iffy»", NAME, NAME, NAME);
  });

  test("marks what the parser refuses", () => {
    const foreign = constant(`${SYNTAX}/token.rs`, "FOREIGN", /\("(.+?)",/g);
    const slips = [...foreign, "2km", "1.2.3", '"open', "@", ")"].map((it) => `let a = 1 «${it}»`);
    for (const marked of [...slips, "var «pick» = 0", "enum Mood { calm, «stay» }"]) {
      assertScopes(marked, "invalid.illegal");
      assertDuelistAgrees({ "a.brain": `world ring\n${marked.replace(/[«»]/g, "")}` }, false);
    }
  });

  test("recovers from a bracket that is left open", () => {
    assertScopes("plan { queue approach(2m }\n«state» Rest {}", DECLARES);
  });

  test("reserves the parser's words and no others", () => {
    const { repository } = JSON.parse(read("editors/syntaxes/brain.tmLanguage.json"));
    const wordsOf = (/** @type {{ match: string }} */ { match }) =>
      captured(match.replaceAll("\\b", ""), /(\w+)/g);
    const reserved = constant(`${SYNTAX}/name.rs`, "RESERVED").sort();
    assert.deepEqual(repository.reserved.patterns.flatMap(wordsOf).sort(), reserved);
    assert.deepEqual(wordsOf(repository.misnamed).sort(), reserved);
  });

  test("knows the language's other words and symbols", () => {
    for (const word of constant(`${SYNTAX}/item.rs`, "DECLARATIONS")) {
      assertScopes(`«${word}» a`, word === "goals" ? "keyword.other" : DECLARES);
    }
    for (const word of constant(`${SYNTAX}/item.rs`, "BEHAVIOURS")) {
      const rest = { when: "a -> A", otherwise: "-> A", on: "a {}" }[word] ?? "{}";
      assertScopes(`state A { «${word}» ${rest} }`, "keyword.control");
    }
    for (const side of constant(`${SYNTAX}/expr.rs`, "SECTORS")) {
      assertScopes(`let a = angle within b «${side}»`, "constant.language.sector");
    }
    for (const name of constant("crates/duelist-lang/src/check/call.rs", "BUILTINS")) {
      assertScopes(`let a = «${name}»(b)`, "support.function");
    }
    for (const unit of constant("crates/duelist-core/src/unit.rs", "SUFFIXES")) {
      assertScopes(`let a = 1«${unit}»`, "keyword.other.unit");
    }
    for (const type of constant("crates/duelist-core/src/value.rs", "NAMED")) {
      assertScopes(`var a: «${type}» = 0`, TYPE);
    }
    for (const symbol of constant(`${SYNTAX}/token.rs`, "SYMBOLS")) {
      if (!"{}()[],:;".includes(symbol))
        assertScopes(`plan { a «${symbol}» 1 }`, "keyword.operator");
    }
  });

  test("finds nothing wrong in the bundled brains or the docs", () => {
    assert.notEqual(blocks("brain").length, 0);
    const folders = ["crates/duelist/fighters", "crates/duelist/tests/saved", "examples/harpy"];
    [...files(".brain", ...folders), ...blocks("brain")].forEach(assertClean);
  });
});

describe("the grammar of schemas", () => {
  const { assertScopes, assertClean } = schema;
  const samples = files(".schema", "examples/harpy", "bindings/stream");

  test("scopes declarations", () => {
    const [ENUM, MEMBER] = ["entity.name.type.enum", "variable.other.enummember"];
    assertScopes(
      "«world» sky; «tick_rate» «60»",
      "keyword.other",
      "keyword.other",
      "constant.numeric",
    );
    assertScopes("enum «Move» { «event» = 3000,\n«goal» }", ENUM, MEMBER, MEMBER);
    assertScopes(
      "sense «rival.cost»(«Move», 3): «int» = 1 «in» 0..9",
      "variable.other",
      ENUM,
      "support.type",
      "keyword.operator",
    );
    assertScopes(
      "goal «fly»(«to»: «Side» = «left»)",
      "entity.name.function",
      "variable.parameter",
      ENUM,
      MEMBER,
    );
    assertScopes("event «watched»: Effect «watched»", "entity.name.function", "storage.modifier");
    for (const word of constant(`${SYNTAX}/schema.rs`, "DECLARATIONS")) {
      assertScopes(`«${word}» a`, "storage.type");
    }
  });

  test("finds nothing wrong in the repository's schemas or the docs", () => {
    [...samples, ...blocks("schema")].forEach(assertClean);
  });

  test("claims a file by its first line", () => {
    const { firstLineMatch } = JSON.parse(read("editors/syntaxes/schema.tmLanguage.json"));
    assert.equal(
      contributes.languages.find(({ id }) => id === "duelist-schema")?.firstLine,
      firstLineMatch,
    );
    const first = new RegExp(firstLineMatch);
    for (const { text } of samples) assert.match(text.split("\n")[0], first);
    for (const line of ["{", "attributetype ( 2.5.4.2", "world peace now"])
      assert.doesNotMatch(line, first);
  });
});

test("each language's configuration indents a block", () => {
  for (const { configuration } of contributes.languages) {
    const { indentationRules } = JSON.parse(read(`editors/${configuration}`));
    const opens = new RegExp(indentationRules.increaseIndentPattern);
    assert.match("state Idle {  # rests", opens);
    assert.doesNotMatch("# state Idle {", opens);
    assert.match("    }", new RegExp(indentationRules.decreaseIndentPattern));
  }
});
