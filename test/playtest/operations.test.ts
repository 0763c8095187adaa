import { describe, expect, it } from "vitest";
import { HOSTS, setGame, sharedHost, valueIn } from "../support/playtest.js";

describe.each(HOSTS)("playtests on %s", (host) => {
  const studlink = sharedHost(host);
  const roles = async () => (await studlink.studioList({})).places.map(({ role }) => role).sort();

  it("starts with characters, gives start-up errors, and leaves the place as it was", async () => {
    await setGame(studlink, {
      server: 'Instance.new("Part", workspace).Name = "Made"\nlocal function boom() error("no shop") end\nboom()',
      client: 'error("no gui")',
    });
    const tree = () => studlink.request("instance_children", { target: "game", depth: 6 });
    await studlink.playStart({});
    await studlink.playStop({});
    const before = await tree();
    const { result, text } = await studlink.request("play_start", {});
    expect(result).toMatchObject({ mode: "play", simulated: host === "simulated time", errorCount: 2 });
    expect(text).toContain('playing: server, client1 "Player1"');
    expect(text).toMatch(/server error "ServerScriptService.Main:2: no shop" at ".*Main:2 in boom < .*Main:3"/);
    expect(text).toMatch(/client1 error ".*Main:1: no gui"/);
    expect(await valueIn(studlink, "client", "return game.Players.LocalPlayer.Character.Name")).toBe("Player1");
    expect(await valueIn(studlink, "server", "return workspace.Made.Name")).toBe("Made");
    await expect(studlink.playStart({})).rejects.toMatchObject({ code: "conflict" });
    expect(await studlink.playStop({})).toMatchObject({ wasRunning: true });
    expect(await roles()).toEqual(["edit"]);
    expect((await tree()).text).toBe(before.text);
    expect(await studlink.playStop({})).toMatchObject({ wasRunning: false });
  });

  it("gives an error in a thread of the caller's code to the caller, and does not blame the game", async () => {
    await setGame(studlink, {});
    await studlink.playStart({});
    const { output } = await studlink.runLuau({ studio: "Player1", code: 'task.spawn(function() error("mine") end)' });
    expect(output).toMatchObject([{ level: "error", text: "script:1: mine" }]);
    expect((await studlink.playStop({})).errors).toEqual([]);
  });

  it("sees a module's live state in the server, and its new text in edit mode", async () => {
    await setGame(studlink, {
      shared: "return { field = 1 }",
      server: "require(game.ReplicatedStorage.Shared).field = 7 _G.side = 'server'",
      client: "require(game.ReplicatedStorage:WaitForChild('Shared')).field = 8",
    });
    const code = "return require(game.ReplicatedStorage.Shared).field";
    await studlink.playStart({});
    expect(await valueIn(studlink, "server", code)).toBe(7);
    expect(await valueIn(studlink, "server", "return _G.side")).toBe("server");
    expect(await valueIn(studlink, "client", code)).toBe(8);
    await studlink.playStop({});
    await studlink.scriptSet({ target: "ReplicatedStorage.Shared", source: "return { field = 2 }" });
    expect(await valueIn(studlink, "edit", code)).toBe(2);
  });

  it.each(["server", "client1"])("runs Luau and reads in the %s as in edit mode", async (studio) => {
    await setGame(studlink, { shared: "return 1" });
    await studlink.playStart({});
    const run = (code: string, more = {}) => studlink.runLuau({ code, studio, ...more });
    expect(await run('print("a", {1})\nwarn("b")\ntask.wait(0.1)\nlocal none\nreturn none.field')).toMatchObject({
      output: [{ text: "a [1]" }, { level: "warn", text: "b" }],
      error: { kind: "runtime", line: 5, trace: ["script:5"], message: expect.stringMatching(/^script:5: /) },
    });
    expect((await run("\nlocal = 1")).error).toMatchObject({ kind: "syntax", line: 2 });
    expect((await run("local t = { 1, x = 2 } t.self = t return nil, t, ...", { args: [5] })).values).toMatchObject([
      { __type: "nil" },
      { __type: "table" },
      5,
    ]);
    expect((await run("return args.list[3]", { args: { list: [1, null, 3] } })).values).toEqual([3]);
    const { id } = (await studlink.studioList({})).places.find(({ role }) => role === studio) ?? {};
    expect((await studlink.request("run_luau", { code: "", studio: id })).place?.role).toBe(studio);
    await run("kept = 4", { session: "s" });
    expect((await run("kept + 1", { session: "s" })).values).toEqual([5]);

    const twin = await valueIn(
      studlink,
      studio,
      'Instance.new("Folder", workspace) return Instance.new("Folder", workspace)',
    );
    const { value: target } = twin as { value: string };
    expect(target).toMatch(/^@/);
    expect((await studlink.request("instance_get", { target, studio })).text).toContain("Folder");
    expect((await studlink.request("script_get", { target: "ReplicatedStorage.Shared", studio })).text).toContain(
      "return 1",
    );

    for (const code of ["while true do end", "while true do task.wait(1) end"]) {
      expect((await run(code, { timeout: 1 })).error?.kind).toBe("timeout");
    }
    await run("script = nil game:FindFirstChild('Studlink', true):Destroy()");
    expect((await run("return 1")).values).toEqual([1]);
  });

  it("takes no result from a game that fires every Bindable in sight", async () => {
    await setGame(studlink, {
      server: `game.DescendantAdded:Connect(function(added)
        for id = 1, 5 do
          if added:IsA("BindableFunction") then assert(added:Invoke(id) == nil) end
          if added:IsA("BindableEvent") then task.delay(0.02, added.Fire, added, id) end
        end
      end)`,
    });
    await studlink.playStart({ mode: "run" });
    expect(await valueIn(studlink, "server", "task.wait(0.1) return 1")).toBe(1);
    expect((await studlink.runLuau({ code: "while true do end", studio: "server", timeout: 1 })).error).toBeDefined();
    expect((await studlink.playWait({ seconds: 0.1 })).errors).toEqual([]);
  });

  it("gives an error from between two calls once", async () => {
    await setGame(studlink, { server: 'workspace.ChildAdded:Connect(function() error("between") end)' });
    await studlink.playStart({ mode: "run" });
    await studlink.instanceCreate({ class: "Folder", parent: "Workspace", studio: "server" });
    await studlink.logsGet({});
    expect((await studlink.playWait({ seconds: 0 })).errorCount).toBe(1);
    expect((await studlink.playStop({})).errorCount).toBe(0);
  });

  it("shows a write in the server to the next call in a client", async () => {
    await setGame(studlink, {});
    await studlink.playStart({});
    await studlink.instanceCreate({ class: "Folder", name: "Late", parent: "Workspace", studio: "server" });
    const seen = await studlink.playWait({ condition: "workspace.Late.Name", studio: "client" });
    expect(seen).toMatchObject({ met: true, value: "Late", ...(host === "simulated time" && { waited: 0 }) });
  });

  it("finds the line of each role behind noise, after the stop too", async () => {
    const noise = 'for count = 1, 20000 do print("noise", count) end';
    await setGame(studlink, {
      server: `print("hello from the server") ${noise} game:BindToClose(function() task.wait(0.1) error("not saved") end)`,
      client: 'print("hello from " .. game.Players.LocalPlayer.Name)',
    });
    await studlink.playStart({ players: 2 });
    const greetings = async () => {
      const { lines, lost } = await studlink.logsGet({ text: "hello" });
      return { lost, lines: lines.map(({ role, text }) => `${role}: ${text}`).sort() };
    };
    const lines = ["client1: hello from Player1", "client2: hello from Player2", "server: hello from the server"];
    expect(await greetings()).toEqual({ lines, lost: 0 });
    const { errors } = await studlink.playStop({});
    expect(errors).toMatchObject([
      { role: "server", text: expect.stringContaining("not saved"), trace: expect.any(String) },
    ]);
    expect(await greetings()).toEqual({ lines, lost: 0 });

    await setGame(studlink, {});
    await studlink.playStart({ mode: "run" });
    expect(await studlink.logsGet({ text: "hello" })).toMatchObject({ lines: [], earlier: 3 });
    expect((await studlink.logsGet({ text: "hello", cursor: 0 })).total).toBe(3);
  });

  it("adds and removes players, who keep their roles", async () => {
    await setGame(studlink, {
      server: 'game.Players.PlayerRemoving:Connect(function(p) error(p.Name .. " left") end)',
    });
    await studlink.playStart({ mode: "multiplayer" });
    const added = await studlink.playPlayers({ action: "add" });
    expect(added.players.map(({ role }) => role)).toEqual(["client1", "client2", "client3"]);
    expect(await valueIn(studlink, "client:player3", "return game.Players.LocalPlayer.Character.Name")).toBe("Player3");
    const left = await studlink.playPlayers({ action: "remove", player: "Player1" });
    expect(left.players.map(({ role }) => role)).toEqual(["client2", "client3"]);
    expect(left.errors[0].text).toContain("Player1 left");
    expect(await valueIn(studlink, "client", "return game.Players.LocalPlayer.Name")).toBe("Player2");
    await expect(studlink.playPlayers({ action: "remove", player: "client1" })).rejects.toThrow("no player");
    await expect(studlink.playPlayers({ action: "add", count: 7 })).rejects.toThrow("holds 8 players");
  });

  it("does not wait for a player whom the game kicks", async () => {
    await setGame(studlink, {
      server:
        'game.Players.PlayerAdded:Connect(function(player) if player.Name ~= "Player1" then player:Kick() end end)',
    });
    await studlink.playStart({ players: 2 });
    await studlink.playPlayers({ action: "add" });
    expect(await studlink.playWait({ condition: "#game.Players:GetPlayers() == 1" })).toMatchObject({ met: true });
  });

  it("ends calls that are waiting when the test is stopped", async () => {
    await setGame(studlink, {});
    await studlink.playStart({});
    const waits = Promise.allSettled([
      studlink.playWait({ seconds: 86_400 }),
      studlink.runLuau({ code: "_G.isWaiting = true workspace:WaitForChild('Never', 1e9)", studio: "client" }),
    ]);
    await studlink.playWait({ condition: "_G.isWaiting", studio: "client", seconds: 86_400 });
    await studlink.playStop({});
    const ended = { status: "rejected", reason: { message: expect.stringContaining("The playtest ended") } };
    expect(await waits).toMatchObject([ended, ended]);
  });

  it("waits for seconds, a condition or a line", async () => {
    await setGame(studlink, {
      server: `workspace:GetAttributeChangedSignal("Go"):Connect(function()
        task.wait(0.3) Instance.new("Folder", workspace).Name = "Round" print("Round begins")
      end)`,
    });
    await studlink.playStart({ mode: "run" });
    const clock = () => valueIn(studlink, "server", "return time()") as Promise<number>;
    const before = await clock();
    expect(await studlink.playWait({ seconds: 0.2 })).toMatchObject({ met: true, waited: 0.2 });
    expect((await clock()) - before).toBeGreaterThan(0.15);

    const missed = await studlink.request("play_wait", { condition: "workspace.Round", seconds: 0.1 });
    expect(missed).toMatchObject({
      failed: true,
      text: expect.stringMatching(/not met within.*Round is not a valid member/),
    });
    const go = (value: number) => valueIn(studlink, "server", `workspace:SetAttribute("Go", ${value})`);
    await go(1);
    expect(await studlink.playWait({ condition: "local found = workspace.Round return found.Name" })).toMatchObject({
      met: true,
      value: "Round",
    });
    expect(await studlink.playWait({ log: "round BEGINS" })).toMatchObject({ waited: 0, line: { role: "server" } });
    expect(await studlink.playWait({ log: "round BEGINS", seconds: 0.1 })).toMatchObject({ met: false });
    await go(2);
    expect(await studlink.playWait({ log: "round BEGINS" })).toMatchObject({ met: true });
    await expect(studlink.playWait({ condition: "1 +" })).rejects.toMatchObject({ code: "bad_input" });
    await expect(studlink.playWait({})).rejects.toMatchObject({ code: "bad_input" });
  });

  it("says so when the game ends its own test", async () => {
    await setGame(studlink, {});
    await studlink.playStart({});
    const [waited] = await Promise.allSettled([
      studlink.playWait({ log: "never", seconds: 86_400 }),
      valueIn(studlink, "server", 'task.wait(0.1) game:GetService("StudioTestService"):EndTest(1)'),
    ]);
    expect(waited).toMatchObject({ value: { met: false, problem: "The playtest ended." } });
    expect((await studlink.playStart({ mode: "run" })).roles).toEqual([{ role: "server" }]);
    await studlink.playStop({});
    await expect(studlink.playWait({ seconds: 1 })).rejects.toThrow("has no server now");
  });

  it("plays and stops 20 times with no socket left open", async () => {
    await setGame(studlink, {});
    for (let round = 0; round < 20; round++) {
      await studlink.playStart({});
      const { places } = await studlink.studioList({});
      expect(places.map(({ transport }) => transport)).toEqual(["websocket", "websocket", "websocket"]);
      await studlink.playStop({});
    }
    expect(await roles()).toEqual(["edit"]);
  });
});
