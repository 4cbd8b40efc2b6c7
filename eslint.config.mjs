import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const grammarWords = [
  "alias",
  "choice",
  "field",
  "grammar",
  "optional",
  "prec",
  "repeat",
  "seq",
  "token",
];

export default typescript.config(
  { ignores: ["**/dist", "**/target", "**/*.d.ts", "server/assets"] },
  js.configs.recommended,
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["tree-sitter-clang/grammar.js"],
    languageOptions: {
      globals: Object.fromEntries(
        grammarWords.map((word) => [word, "readonly"]),
      ),
    },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_$" }] },
  },
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
