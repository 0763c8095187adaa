import { describe, expect, it } from "vitest";
import { MAX_MESSAGE_BYTES, MAX_OPEN_CALLS } from "../../src/hub/link/limits.js";
import { ask, bundleAnswering, COUNT, dropFirst, eventually, newRef, read, run, startRig, within } from "./rig.js";

describe.concurrent("delivery", () => {
  it("runs a write once, whichever of its messages is lost", async (test) => {
    const { connection, proxy } = await startRig(test);
    dropFirst(proxy, '"type":"call"', () => proxy.cut());
    expect(await run(connection, COUNT)).toBe(1);
    dropFirst(proxy, '"type":"result"', () => proxy.cut());
    expect(await run(connection, COUNT)).toBe(2);
    // With the socket left open, only the heartbeat reveals the loss.
    dropFirst(proxy, '"type":"result"');
    expect(await run(connection, COUNT)).toBe(3);
    expect(proxy.openSockets).toBe(1);
  });

  it("replays streamed output in order", async (test) => {
    const { connection, proxy } = await startRig(test);
    const events: unknown[] = [];
    dropFirst(proxy, '"type":"event"');
    const code = `for i = 1, 4 do print("line" .. i) task.wait(0.15) end task.wait(0.3)`;
    await run(connection, code, { onEvent: (event) => events.push(event) });
    expect(JSON.stringify(events).match(/line\d/g)).toEqual(["line1", "line2", "line3", "line4"]);
  });

  it("gives each of many calls at once its own answer", async (test) => {
    const { connection, proxy } = await startRig(test, { fps: 60 });
    const numbers = Array.from({ length: 55 }, (_, index) => index);
    const calls = numbers.map((number) => run(connection, `task.wait(${(number % 5) / 50}) return ${number}`));
    await calls[0];
    proxy.cut();
    expect(await Promise.all(calls)).toEqual(numbers);
  });

  it("never starts a call that expired or was cancelled while the link was down", async (test) => {
    const { connection, proxy } = await startRig(test);
    proxy.allowsSockets = proxy.allowsHttp = false;
    dropFirst(proxy, '"type":"call"', () => proxy.cut());
    await expect(run(connection, COUNT, within(0.3))).rejects.toMatchObject({ code: "outcome_unknown" });
    await eventually(() => connection.info.state === "reconnecting");
    await expect(run(connection, COUNT, within(0.1))).rejects.toMatchObject({ code: "timeout" });
    const signal = AbortSignal.timeout(20);
    await expect(run(connection, COUNT, { signal })).rejects.toMatchObject({ code: "cancelled" });
    proxy.allowsSockets = true;
    expect(await run(connection, COUNT)).toBe(1);
  });

  it("cancels a call that is running", async (test) => {
    const { connection } = await startRig(test);
    const canceller = new AbortController();
    const options = { signal: canceller.signal, onEvent: () => canceller.abort() };
    const code = `print("started") while true do task.wait() workspace:SetAttribute("At", os.clock()) end`;
    await expect(run(connection, code, options)).rejects.toThrow();
    const isStill = `task.wait(0.1) local at = workspace:GetAttribute("At") task.wait(0.1) return at == workspace:GetAttribute("At")`;
    expect(await run(connection, isStill)).toBe(true);
  });

  it("says stalled while the plugin does not answer, and still keeps deadlines", async (test) => {
    const { connection, proxy } = await startRig(test);
    proxy.filter = (text, direction) => (direction === "toPlugin" ? undefined : text);
    await expect(read(connection, "Workspace", within(0.2))).rejects.toMatchObject({ code: "timeout" });
    await eventually(() => connection.info.state === "stalled");
    proxy.filter = (text) => text;
    await read(connection);
    expect(await connection.ping(30_000)).toBe(true);
    expect(connection.info).toMatchObject({ state: "ready", pingMs: expect.any(Number) });
  });

  it("after a reload, sends reads again and calls writes unknown", async (test) => {
    const { connection, proxy, engine, link } = await startRig(test);
    const { epoch } = connection.info;
    const ref = await newRef(connection);
    let lost = 0;
    proxy.filter = (text) => (text.includes('"type":"result"') && lost++ < 2 ? undefined : text);
    proxy.allowsSockets = proxy.allowsHttp = false;
    const outcomes = Promise.allSettled([run(connection, COUNT), read(connection)]);
    await eventually(() => lost === 2);
    await engine.loadPlugins();
    proxy.allowsSockets = true;
    expect(await outcomes).toMatchObject([{ reason: { code: "outcome_unknown" } }, { status: "fulfilled" }]);
    expect(await run(connection, COUNT)).toBe(2);
    expect(link.connections()).toEqual([connection]);
    expect(connection.info.epoch).not.toBe(epoch);
    expect(await newRef(connection)).not.toBe(ref);
    await expect(read(connection, ref)).rejects.toMatchObject({ code: "not_found" });
  });

  it("fails waiting calls when the place closes", async (test) => {
    const { connection, engine, link } = await startRig(test);
    let hasStarted = false;
    const write = run(connection, `print("started") task.wait(60)`, { onEvent: () => (hasStarted = true) });
    const outcome = expect(write).rejects.toMatchObject({ code: "outcome_unknown" });
    await eventually(() => hasStarted);
    await engine.stop();
    await outcome;
    expect(link.connections()).toEqual([]);
    await expect(read(connection)).rejects.toMatchObject({ code: "no_studio" });
  });
});

describe("sizes", () => {
  it("carries 64 MB whole", async (test) => {
    const { connection } = await startRig(test);
    await connection.reload(within(30), bundleAnswering(`string.rep("0123456789abcdeé", 4e6) .. "end"`));
    const text = (await ask(connection)) as string;
    expect(text === `${"0123456789abcdeé".repeat(4e6)}end`).toBe(true);
  });

  it("turns a result that cannot be encoded into an error", async (test) => {
    const { connection } = await startRig(test);
    await connection.reload(within(30), bundleAnswering(`string.char(255)`));
    await expect(ask(connection)).rejects.toThrow(/The result cannot be encoded/);
    await expect(ask(connection, {}, true)).rejects.toThrow(/its changes stay/);
    await connection.reload(within(30), bundleAnswering(`error(string.char(255) .. "broken", 0)`));
    await expect(ask(connection)).rejects.toMatchObject({ code: "internal", message: "\uFFFDbroken" });
  });

  it("refuses a request or a queue past its limit", async (test) => {
    const { connection, proxy } = await startRig(test);
    await expect(ask(connection, "x".repeat(MAX_MESSAGE_BYTES))).rejects.toMatchObject({ code: "too_large" });
    proxy.close();
    await eventually(() => connection.info.state === "reconnecting");
    const waiting = Array.from({ length: MAX_OPEN_CALLS }, () => ask(connection).catch((error) => error.code));
    await expect(ask(connection)).rejects.toMatchObject({ code: "too_large" });
    connection.close();
    expect(new Set(await Promise.all(waiting))).toEqual(new Set(["no_studio"]));
  });
});
