import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "public"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  { files: ["web/**/*.js"], languageOptions: { globals: globals.browser } },
  // These drive a browser, so they hold code for both sides.
  {
    files: ["tests/**/*.js", "benches/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/no-duplicate-imports": "error",
      "css/no-empty-blocks": "error",
      "css/no-invalid-at-rules": "error",
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
    },
  },
];
