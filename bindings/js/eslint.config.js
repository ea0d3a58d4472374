// For the package, the playground, and all other JavaScript in the project. It is used from the top folder.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    { ignores: ["**/dist/"] },
    js.configs.recommended,
    { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    ...typescript.configs.recommendedTypeChecked.map((each) => ({ ...each, files: ["**/*.ts"] })),
    { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
