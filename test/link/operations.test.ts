import { describe, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

const studlink = sharedPlace();

/** Runs code, and gives the cursor from before it. */
async function printed(code: string) {
  const { cursor } = await studlink.logsGet({});
  await studlink.runLuau({ code: `${code} task.wait()` });
  return cursor;
}

describe("logs_get", () => {
  it("folds repeats, quotes text and filters by level and text", async () => {
    const cursor = await printed(`for _ = 1, 3 do print("tick") end warn("Low fuel") print("a\\nerror b", "\\255")`);
    const { text } = await studlink.request("logs_get", { cursor });
    expect(text.split("\n").slice(0, -1)).toEqual(['"tick" *3', 'warn "Low fuel"', '"a\\nerror b \uFFFD"']);
    for (const filter of [{ level: "warn" as const }, { text: "FUEL" }]) {
      expect((await studlink.logsGet({ cursor, ...filter })).lines).toMatchObject([{ role: "edit", text: "Low fuel" }]);
    }
    expect((await studlink.logsGet({ cursor, role: "server" })).lines).toEqual([]);
  });

  it("attaches traces to errors, and folds them together", async () => {
    const cursor = await printed(
      `local e = Instance.new("BindableEvent") e.Event:Connect(function() error("boom") end) e:Fire() e:Fire()`,
    );
    const { lines } = await studlink.logsGet({ cursor });
    expect(lines).toMatchObject([{ level: "error", count: 2, trace: expect.stringContaining("Line 1") }]);
  });

  it("pages by cursor with no line missed or repeated", async () => {
    let cursor = await printed(`for i = 1, 25 do print(i) end`);
    expect((await studlink.logsGet({ limit: 2 })).lines).toMatchObject([{ text: "24" }, { text: "25" }]);
    const seen: number[] = [];
    for (let page = 0; page < 4; page++) {
      const result = await studlink.logsGet({ cursor, limit: 10 });
      seen.push(...result.lines.map(({ text }) => Number(text)));
      cursor = result.cursor;
    }
    expect(seen).toEqual(Array.from({ length: 25 }, (_, index) => index + 1));
  });

  it("finds a line behind 20,000 others, and counts what a flood pushes out", async () => {
    const flood = `local log = game:GetService("LogService") for i = 1, 20000 do log:Output("noise " .. i) end`;
    const cursor = await printed(`print("needle") ${flood}`);
    expect(await studlink.logsGet({ cursor, text: "needle" })).toMatchObject({ total: 1, lost: 0 });
    await printed(flood);
    const { total, lost } = await studlink.logsGet({ cursor, limit: 1 });
    expect(total).toBeLessThanOrEqual(25_000);
    expect(total + lost).toBeGreaterThanOrEqual(40_001);
  });
});

it("plugin_reload keeps the undo history", async () => {
  await studlink.instanceCreate({ class: "Folder", parent: "Workspace" });
  expect(await studlink.pluginReload({})).toMatchObject({ changed: false });
  await studlink.history({ action: "undo" });
  await expect(studlink.instanceGet({ target: "Workspace.Folder" })).rejects.toMatchObject({ code: "not_found" });
});

describe("selftest", () => {
  it("passes in the engine and leaves nothing behind", async () => {
    const count = async () =>
      (await studlink.runLuau({ code: "return #game:QueryDescendants('Instance > Instance')" })).values;
    const before = await count();
    const { result, text } = await studlink.request("selftest", {});
    expect(text).toMatch(/^headless, edit; plugin .*\nlink: websocket/m);
    expect((result as { probes: { outcome: string }[] }).probes.filter(({ outcome }) => outcome === "fail")).toEqual(
      [],
    );
    expect(await count()).toEqual(before);
  });

  it("names the areas when one is wrong", async () => {
    await expect(studlink.selftest({ area: "lnk" })).rejects.toMatchObject({ hint: expect.stringContaining("link") });
  });
});
