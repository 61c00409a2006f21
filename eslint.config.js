import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

const CANNOT_JOIN = "src/site/scripts.rs cannot join this into a classic script.";
const UNJOINABLE = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ImportExpression",
  "ImportAttribute",
  "ImportDeclaration[specifiers.length=0]",
  "ImportDeclaration[source.value=/^[^.]/]",
  "MetaProperty[meta.name='import']",
  "ExportDefaultDeclaration",
  "ExportAllDeclaration",
  "ExportNamedDeclaration:not([declaration])",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
  "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
  ":matches(AwaitExpression, ForOfStatement[await=true]):not(:function *)",
  // A line of it could be taken for a declaration.
  "TemplateElement[value.raw=/\\n/]",
];

/** No selector can tell `import { a as b }` from `import { a }`. */
const sameName = {
  create: (context) => ({
    ImportSpecifier(node) {
      if (node.imported.name !== node.local.name) context.report({ node, message: CANNOT_JOIN });
    },
  }),
};

/**
 * The modules of a script share one scope, where such a name would hide the global from them all.
 * None needs the class `Window`.
 */
const keepsGlobals = {
  create: (context) => ({
    Program(node) {
      for (const { name, identifiers } of context.sourceCode.scopeManager.acquire(node, true)
        .variables)
        if (Object.hasOwn(globals.browser, name) && name !== "Window")
          context.report({ node: identifiers[0], message: `${name} would hide a global.` });
    },
  }),
};

/** The minifier takes the rest of such an expression for code, and drops its spaces. */
const minifiable = {
  create: (context) => ({
    "Literal[regex]"(node) {
      const follows = context.sourceCode.getTokenBefore(node);
      if (follows.type === "Keyword" || follows.value === ")")
        context.report({ node, message: `An expression cannot follow ${follows.value}.` });
      if (node.regex.pattern.replace(/\\./g, "").includes("/"))
        context.report({ node, message: "Escape each / of an expression, also in a class." });
    },
  }),
};

export default [
  { ignores: ["target", "public"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    plugins: {
      joiner: { rules: { "same-name": sameName, "keeps-globals": keepsGlobals, minifiable } },
    },
    rules: {
      "joiner/same-name": "error",
      "joiner/keeps-globals": "error",
      "joiner/minifiable": "error",
      "no-useless-escape": ["error", { allowRegexCharacters: ["/"] }],
      "no-restricted-syntax": [
        "error",
        ...UNJOINABLE.map((selector) => ({
          selector,
          message: CANNOT_JOIN,
        })),
      ],
    },
  },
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
