import { readdirSync } from "node:fs";
import { URL } from "node:url";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

// The folders of src/. Each imports only from those before it, so there can be no circle.
const LAYERS = [
  "styles",
  "api",
  "ui",
  "shell",
  "hierarchy",
  "jobs",
  "recipe",
  "search",
  "compare",
  "chess",
  "video",
  "exports",
  "follow",
  "analysis",
  "library",
  "concepts",
];

for (const entry of readdirSync(new URL("src", import.meta.url), { withFileTypes: true })) {
  if (entry.isDirectory() && !LAYERS.includes(entry.name)) {
    throw new Error(`Give src/${entry.name} its place among LAYERS in eslint.config.js.`);
  }
}

const layers = LAYERS.flatMap((folder, index) =>
  [1, 2, 3].map((depth) => ({
    files: [`src/${folder}/${"*/".repeat(depth - 1)}*.{ts,tsx}`],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: LAYERS.slice(index + 1).map((later) => ({
            regex: `^(\\.\\./){${depth}}${later}(/|$)`,
            message: `${later}/ comes after ${folder}/: see LAYERS in eslint.config.js.`,
          })),
        },
      ],
    },
  })),
);

export default defineConfig({ ignores: ["src/api/schema.d.ts"] }, js.configs.recommended, layers, {
  files: ["**/*.ts", "**/*.tsx"],
  extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    eqeqeq: ["error", "smart"],
    // A browser may return a value where its types say void, as Chromium's scrollTo returns a
    // promise. React would call it as an effect's clean-up.
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    // Captions, file names and tags are other people's text.
    "no-restricted-syntax": [
      "error",
      {
        selector: "[name='dangerouslySetInnerHTML'], [property.name='innerHTML']",
        message: "Render text as text.",
      },
    ],
    // It concerns the React Compiler, which the pages do not use.
    "react-hooks/incompatible-library": "off",
  },
});
