import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "studlink";
import { readProject } from "../../src/formats/rojo/index.js";
import { median, type Suite, timeOf } from "../suite.js";

const FILES = 2000;
const EDITS = 15;

export const suite: Suite = async ({ scratch, report }) => {
  const path = join(scratch, "project");
  const fileOf = (index: number): string => join(path, "src", `folder${index % 40}`, `module${index}.luau`);
  for (let index = 0; index < FILES; index++) {
    mkdirSync(join(fileOf(index), ".."), { recursive: true });
    writeFileSync(fileOf(index), `${"local value = math.random()\n".repeat(50)}return ${index}\n`);
  }
  const tree = { $className: "DataModel", ReplicatedStorage: { $path: "src" } };
  writeFileSync(join(path, "default.project.json"), JSON.stringify({ tree }));
  report({ measure: "Build a project of 2,000 scripts", unit: "ms", ours: await timeOf(() => readProject(path)) });

  const studlink = await connect({ headless: true });
  try {
    const sync = (): Promise<unknown> => studlink.syncProject({ path });
    report({ measure: "Push 2,000 new scripts", unit: "ms", ours: await timeOf(sync, 1) });
    report({ measure: "Push 2,000 unchanged scripts", unit: "ms", ours: await timeOf(sync, 3) });

    let onSynced = (): void => undefined;
    const nextSync = (): Promise<void> =>
      new Promise((resolve) => {
        onSynced = resolve;
      });
    const controller = new AbortController();
    const started = nextSync();
    const watching = studlink.syncProject(
      { path, watch: true },
      { signal: controller.signal, onOutput: () => onSynced() },
    );
    await Promise.race([started, watching]);
    const times: number[] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      const editOne = (): Promise<unknown> => {
        writeFileSync(fileOf(edit), `return "edit ${edit}"\n`);
        return Promise.race([nextSync(), watching]);
      };
      times.push(await timeOf(editOne, 1));
    }
    report({ measure: "Watch: from saving one file of 2,000 until the place has it", unit: "ms", ours: median(times) });
    controller.abort();
    await watching;
  } finally {
    await studlink.close();
  }
};
