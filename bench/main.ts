// Usage: npm run bench [SUITE...]. Prints a Markdown table for each suite.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { basename, join } from "node:path";
import type { Row, Suite } from "./suite.js";

function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 0 });
}

function printRow({ measure, unit, ours, others = {} }: Row): void {
  const beside = Object.entries(others).map(([name, value]) => `${name} ${figure(value)}`);
  console.log(`| ${measure} | ${unit} | ${figure(ours)} | ${beside.join(", ")} |`);
}

const allSuites = readdirSync("bench/suites").map((file) => basename(file, ".ts"));
const chosen = process.argv.slice(2);
const memory = Math.round(totalmem() / 2 ** 30);
console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}, ${memory} GB`);

for (const name of chosen.length > 0 ? chosen : allSuites) {
  if (!allSuites.includes(name)) throw new Error(`There is no suite ${name}. Suites: ${allSuites.join(", ")}.`);
  const scratch = mkdtempSync(join(tmpdir(), "studlink-bench-"));
  process.env.STUDLINK_HOME = join(scratch, "data");
  console.log(`\n## ${name}\n\n| Measure | Unit | Studlink | Beside it |\n|---|---|--:|---|`);
  try {
    const { suite } = (await import(`./suites/${name}.js`)) as { suite: Suite };
    const skip = (what: string, why: string): void => console.log(`| ${what} | | skipped | ${why} |`);
    await suite({ scratch, corpus: process.env.STUDLINK_CORPUS, report: printRow, skip });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
