// Usage: main.ts [--release] [STEP...]. With no step named, all of them run, in this order.
import { parseArgs } from "node:util";
import { type BuildStep, runStep } from "./step.js";

const STEPS = [
  "luau",

  "reflection",

  "engine-classes",

  "operations",

  "plugin",

  "bundle",
];
const RELEASE_STEPS = ["types", "notices"];

const { values, positionals } = parseArgs({ options: { release: { type: "boolean" } }, allowPositionals: true });
const names = positionals.length > 0 ? positionals : [...STEPS, ...(values.release ? RELEASE_STEPS : [])];

for (const name of names) {
  if (!(await import("node:fs")).existsSync(`build/steps/${name}.ts`)) continue;
  const { step } = (await import(`./steps/${name}.js`)) as { step: BuildStep };
  await runStep(step);
}
