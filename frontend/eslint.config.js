import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig({ ignores: ["src/api/schema.d.ts"] }, js.configs.recommended, {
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
