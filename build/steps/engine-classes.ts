import { basename } from "node:path";
import { type BuildStep, listFiles, writeOutput } from "../step.js";

const CLASS_FILES = "src/engine/classes/**/*.ts";
const OUTPUT = "src/engine/generated/classes.ts";

/** Each class file registers itself when imported, so the index is only a list of imports. */
export const step: BuildStep = {
  name: "engine-classes",
  inputs: [CLASS_FILES, `build/steps/${basename(import.meta.filename)}`],
  outputs: [OUTPUT],
  run(): void {
    const imports = listFiles(CLASS_FILES).map(
      (file) => `import "${file.replace("src/engine/", "../").replace(/\.ts$/, ".js")}";\n`,
    );
    writeOutput(OUTPUT, imports.join(""));
  },
};
