import { chmodSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { type BuildStep, listFiles, writeOutput } from "../step.js";

export const BUNDLED_FILES_LIST = "build/generated/bundled-files.json";

// Bundled CommonJS libraries call `require` for Node's own modules.
const REQUIRE_SHIM =
  'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);';

export const step: BuildStep = {
  name: "bundle",
  inputs: ["src/**/*", "package.json", "package-lock.json", "build/steps/bundle.ts"],
  outputs: ["dist/cli.js"],
  async run(): Promise<void> {
    for (const stale of listFiles("dist/*.js")) rmSync(stale);
    const workers = listFiles("src/**/*.worker.ts").map((file) => [basename(file, ".ts"), file]);
    const { metafile } = await build({
      entryPoints: { cli: "src/cli/main.ts", index: "src/client/index.ts", ...Object.fromEntries(workers) },
      outdir: "dist",
      chunkNames: "[name]-[hash]",
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20.19",
      mainFields: ["module", "main"],
      // Names and lines stay, so that a stack trace in a bug report can be read.
      minifySyntax: true,
      legalComments: "none",
      loader: { ".luau": "text" },
      banner: { js: REQUIRE_SHIM },
      // `ws` would otherwise look for its optional native addons on every start.
      define: { "process.env.WS_NO_BUFFER_UTIL": '"1"', "process.env.WS_NO_UTF_8_VALIDATE": '"1"' },
      external: ["bufferutil", "utf-8-validate"],
      metafile: true,
      logLevel: "warning",
    });
    chmodSync("dist/cli.js", 0o755);
    writeOutput(BUNDLED_FILES_LIST, JSON.stringify(Object.keys(metafile.inputs)));
  },
};
