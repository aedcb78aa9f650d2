import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals["shared-node-browser"] }, rules: { eqeqeq: "error" } },
  { files: ["test/*"], languageOptions: { globals: { ...globals.node, gc: "readonly" } } },
];
