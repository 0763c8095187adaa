// Usage: main.ts [STEP...]. With no step named, all of them run, in this order.
import { type BuildStep, runStep } from "./step.js";

const STEPS = [
  "luau",
  "reflection",
  "engine-classes",
  "operations",
  "plugin",
  "cli-commands",
  "bundle",
  "types",
  "notices",
];

for (const name of process.argv.length > 2 ? process.argv.slice(2) : STEPS) {
  const { step } = (await import(`./steps/${name}.js`)) as { step: BuildStep };
  await runStep(step);
}
