import js from "@eslint/js";
import typescript from "typescript-eslint";

const globals =
  "AbortSignal Buffer URL WebSocket console document fetch performance process setTimeout";

export default [
  js.configs.recommended,
  {
    languageOptions: {
      globals: Object.fromEntries(globals.split(" ").map((name) => [name, "readonly"])),
    },
  },
  ...typescript.configs.recommendedTypeChecked.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
