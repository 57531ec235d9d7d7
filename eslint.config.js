import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 120 }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // The build joins these into one classic script, so tsc is the one to see undefined names.
    files: ["assets/**"],
    // They must run in Safari 15, which has ECMAScript 2021 without lookbehind.
    // scripts/check-safari.js checks the browser APIs that they use.
    languageOptions: { ecmaVersion: 2021, sourceType: "script", globals: globals.browser },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-syntax": [
        "error",
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari 15 has no lookbehind." },
        {
          selector: ":matches(Literal[value=/\\(\\?<[=!]/], TemplateElement[value.raw=/\\(\\?<[=!]/]):not([regex])",
          message: "Safari 15 has no lookbehind, in RegExp() either.",
        },
        {
          selector: ":matches(Literal, TemplateElement):matches([value=/:has\\(/], [value.raw=/:has\\(/])",
          message: "Safari 15.0 throws an error on a selector with :has().",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text from a profile is only ever text.",
        })),
      ],
    },
  },
  { files: ["tests/**", "bench/**", "scripts/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/browser/**", "bench/**"], languageOptions: { globals: globals.browser } },
];
