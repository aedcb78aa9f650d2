import js from "@eslint/js";

// The type checker knows Node's globals, and reports any name that is not defined.
export default [js.configs.recommended, { rules: { eqeqeq: "error", "no-undef": "off" } }];
