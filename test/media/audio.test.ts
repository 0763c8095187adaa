import { describe, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

describe("audio", () => {
  const studlink = sharedPlace();
  const listed = async (name) => (await studlink.audioManage({ name })).sounds?.[0];
  const findings = async () =>
    (await studlink.audioReport({})).findings.map(({ kind, address }) => `${kind} ${address}`);

  it("creates both kinds of sound, ready to be heard", async () => {
    await studlink.audioManage({
      action: "create",
      name: "Theme",
      id: 111,
      group: "Music",
      properties: { Looped: true },
    });
    await studlink.audioManage({
      action: "create",
      class: "AudioPlayer",
      name: "Hum",
      id: "222",
      parent: "Workspace.Baseplate",
    });
    expect(await listed("Theme")).toMatchObject({ id: "111", loops: true, group: "Music" });
    expect(await findings()).toEqual([]);
  });

  it("adds an effect once, and wires it in after a player", async () => {
    for (const effect of ["reverb", "reverb", "tremolo"] as const) {
      await studlink.audioManage({ action: "effect", target: "game", effect });
    }
    expect((await listed("Theme"))?.effects).toEqual(["ReverbSoundEffect", "TremoloSoundEffect"]);
    expect((await listed("Hum"))?.effects).toEqual(["AudioTremolo", "AudioReverb"]);
    expect(await findings()).toEqual([]);
  });

  it("scales volumes in one undo step, and leaves nothing of a bad call", async () => {
    await studlink.audioManage({ action: "set", target: "game", volume_scale: 0.5 });
    expect([(await listed("Theme"))?.volume, (await listed("Hum"))?.volume]).toEqual([0.25, 0.5]);
    await studlink.history({ action: "undo" });
    expect((await listed("Hum"))?.volume).toBe(1);
    await expect(studlink.audioManage({ action: "create", name: "Bad", properties: { Volum: 1 } })).rejects.toThrow(
      /Volum/,
    );
    expect(await listed("Bad")).toBeUndefined();
  });

  it("previews a copy, and swaps ids", async () => {
    await studlink.audioManage({ action: "play", target: "SoundService.Theme" });
    expect((await studlink.audioManage({ action: "stop" })).preview).toBe("previews stopped: 1");
    await studlink.audioManage({ action: "remap", map: { 111: 222, "rbxassetid://222": 111 } });
    expect([(await listed("Theme"))?.id, (await listed("Hum"))?.id]).toEqual(["222", "111"]);
  });

  it("reports each kind of fault", async () => {
    await studlink.audioManage({ action: "create", name: "Empty" });
    await studlink.audioManage({ action: "create", name: "Twin", id: 222, properties: { Volume: 5 } });
    await studlink.audioManage({ action: "group", group: "Music", properties: { Volume: 0 } });
    await studlink.instanceDelete({ target: "Workspace.Baseplate.AudioEmitter" });
    expect((await findings()).sort()).toEqual([
      "duplicate SoundService.Theme",
      "loud SoundService.Twin",
      "missing SoundService.Empty",
      "silent SoundService.Theme",
      "wiring Workspace.Baseplate.Hum",
      "wiring Workspace.Baseplate.Hum.Wire",
    ]);
  });
});
