// Usage: main.ts [STEP...]. With no step named, these run, in this order. Installing adds `types`.
import { type BuildStep, runStep } from "./step.js";

const STEPS = [
  "luau",
  "reflection",
  "font",
  "engine-classes",
  "operations",
  "plugin",
  "bytecode",
  "cli-commands",
  "bundle",

  "notices",
];

for (const name of process.argv.length > 2 ? process.argv.slice(2) : STEPS) {
  const { step } = (await import(`./steps/${name}.js`)) as { step: BuildStep };
  await runStep(step);
}
