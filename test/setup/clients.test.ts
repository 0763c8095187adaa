import { existsSync, mkdirSync, readFileSync, realpathSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import fc from "fast-check";
import { parse as parseJson } from "jsonc-parser";
import { describe, expect, test } from "vitest";
import { clientsNamed, configsOf, installedClients } from "../../src/host/clients/find.js";
import { launchOf, readEntries, register, unregister } from "../../src/host/clients/register.js";
import { CLIENTS } from "../../src/host/clients/table.js";
import { findStudio, findStudioMcp, pluginFolders } from "../../src/host/studio/locations.js";
import { scratchFolder } from "../support/files.js";

const LAUNCH = { command: "C:\\Program Files\\node.exe", args: ['/a "b"/é: #/cli.js', "mcp"], env: {} };

/** A computer of that platform whose home holds these files, and folders for names that end in a slash. */
function computerWith(platform, paths, env = {}) {
  const home = scratchFolder();
  for (const path of paths) {
    mkdirSync(path.endsWith("/") ? join(home, path) : dirname(join(home, path)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(home, path), "");
  }
  return { platform, home, env };
}

const within = ({ home }, paths) =>
  paths.map((path) =>
    relative(realpathSync(home), path)
      .replaceAll("\\", "/")
      .replace(/^.*scratch-\w+\//, ""),
  );

function configWith(clientId, text) {
  const config = { client: clientsNamed([clientId])[0], path: join(scratchFolder(), "config") };
  if (text !== undefined) writeFileSync(config.path, text);
  return { ...config, text: () => readFileSync(config.path, "utf8") };
}

describe("layouts", () => {
  test.each([
    ["win32", [], ["AppData/Local/Roblox/Plugins"]],
    ["darwin", [], ["Documents/Roblox/Plugins"]],
    ["linux", [".wine/drive_c/users/Public/"], []],
    ...[
      ".var/app/org.vinegarhq.Vinegar/data/vinegar/prefixes/studio/drive_c/users/me/AppData/Local/Roblox/",
      ".local/share/vinegar/appdata/Roblox/",
      ".local/share/grapejuice/prefixes/studio/drive_c/users/me/AppData/Local/Roblox/",
      ".wine/drive_c/users/me/Local Settings/Application Data/Roblox/",
    ].map((folder) => ["linux", [folder], [`${folder}Plugins`]]),
  ])("plugins on %s with %j", (platform, tree, expected) => {
    const computer = computerWith(platform, tree);
    expect(within(computer, pluginFolders(computer))).toEqual(expected);
  });

  test("the newest Studio, and a StudioMCP that sits beside one", () => {
    const versions = "AppData/Local/Roblox/Versions";
    const files = ["old/RobloxStudioBeta.exe", "new/RobloxStudioBeta.exe", "new/StudioMCP.exe", "stray/StudioMCP.exe"];
    const computer = computerWith(
      "win32",
      files.map((file) => `${versions}/${file}`),
    );
    files.forEach((file, age) => void utimesSync(join(computer.home, versions, file), age + 1, age + 1));
    expect(within(computer, [findStudio(computer), findStudioMcp(computer)])).toEqual([
      `${versions}/${files[1]}`,
      `${versions}/${files[2]}`,
    ]);
    expect(findStudioMcp({ ...computer, env: { STUDIO_MCP_PATH: "b", ROBLOX_STUDIO_MCP_PATH: "a" } })).toBe("a");
  });

  test.each([
    [
      "win32",
      [
        "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
        "AppData/Roaming/Claude/claude_desktop_config.json",
        "AppData/Roaming/devin/mcp_config.json",
        "AppData/Roaming/Code/User/mcp.json",
        "AppData/Roaming/Zed/settings.json",
      ],
    ],
    [
      "darwin",
      [
        ".claude.json",
        "Library/Application Support/Claude/claude_desktop_config.json",
        "Library/Application Support/Code/User/mcp.json",
        ".config/zed/settings.json",
      ],
    ],
    [
      "linux",
      [
        ".cursor/mcp.json",
        ".codex/config.toml",
        ".config/opencode/opencode.jsonc",
        ".gemini/config/mcp_config.json",
        ".codeium/windsurf/mcp_config.json",
        ".gemini/settings.json",
        ".dsh/cordis.patch.yml",
      ],
    ],
  ])("client configs on %s", (platform, files) => {
    const computer = computerWith(platform, files);
    const configs = installedClients(computer).flatMap((client) => configsOf(client, computer));
    expect(
      within(
        computer,
        configs.map(({ path }) => path),
      ),
    ).toEqual(files);
  });
});

describe("editing a config", () => {
  test.each(CLIENTS.map(({ id }) => id))("%s: a new config holds the command, and goes again", (id) => {
    const config = configWith(id);
    expect(register(config, LAUNCH, false).outcome).toBe("added");
    expect(launchOf(config.client, readEntries(config).studlink)).toEqual(LAUNCH);
    expect(register(config, LAUNCH, false).outcome).toBe("unchanged");
    unregister(config, false);
    expect(existsSync(config.path)).toBe(false);
  });

  test.each([
    [
      "cursor",
      "//",
      '\uFEFF{\r\n\t// top\r\n\t"mcpServers": { // mine\r\n\t\t"a": {"command":"a"}, /* x */\r\n\t}\r\n}\r\n',
    ],
    [
      "opencode",
      "//",
      '{\n    "mcp": {\n        "servers": {\n            "a": { "command": ["a"] }\n        }\n    }\n}\n',
    ],
    ["codex", "#", 'model = "m" # mine\r\n\r\n[mcp_servers.a]\r\ncommand = "a"\r\n\r\n'],
    [
      "deepseek-harness",
      "#",
      "# mine\n- insert:\n    - id: mcp-a\n      name: '@deepseek-ai/dsh-mcp-client'\n      config: {serverName: a, cwd: !!js process.cwd()}\n",
    ],
  ])("%s keeps everything else, also when the user edits it afterwards", (id, comment, text) => {
    const config = configWith(id, text);
    const { backup } = register(config, LAUNCH, false);
    expect(readFileSync(backup, "utf8")).toBe(text);
    expect(Object.keys(readEntries(config)).sort()).toEqual(["a", "studlink"]);
    expect(/[^\r]\n/.test(config.text())).toBe(!text.includes("\r\n"));
    expect(register(config, { ...LAUNCH, command: "moved" }, false).outcome).toBe("updated");
    writeFileSync(config.path, `${config.text()}${comment} later`);
    unregister(config, false);
    expect(config.text()).toBe(`${text}${comment} later`);
  });

  test("what the user added to our entry survives a reinstall", () => {
    const entry = { command: "old", args: ["old.js", "mcp", "--read-only"], env: { A: "1" }, timeout: 5 };
    const config = configWith("gemini-cli", JSON.stringify({ mcpServers: { studlink: entry } }));
    register(config, LAUNCH, false);
    expect(readEntries(config).studlink).toEqual({
      ...entry,
      command: LAUNCH.command,
      args: [...LAUNCH.args, "--read-only"],
    });
  });

  test.each([
    ["cursor", '{"mcpServers": {'],
    ["cursor", '{"mcpServers": []}'],
    ["cursor", Buffer.from('\uFEFF{"a":1}', "utf16le")],
    ["codex", "mcp_servers = { a = { command = 'a' } }"],
    ["deepseek-harness", "a: b"],
  ])("%s: %j is left alone", (id, text) => {
    const config = configWith(id, text);
    expect(register(config, LAUNCH, false)).toMatchObject({ outcome: "failed", problem: expect.any(String) });
    expect(readFileSync(config.path)).toEqual(Buffer.from(text));
  });

  test("any JSON keeps its data through adding and removing", () => {
    const { editor } = clientsNamed(["cursor"])[0];
    const objects = fc.dictionary(fc.stringMatching(/^[a-z]{1,3}$/), fc.jsonValue({ maxDepth: 2 }), {
      noNullPrototype: true,
    });
    fc.assert(
      fc.property(objects, objects, objects, fc.constantFrom(0, 2, "\t"), (rest, first, last, indent) => {
        const text = JSON.stringify({ ...rest, mcpServers: { ...first, target: {}, ...last } }, undefined, indent);
        const expected = parseJson(text);
        expected.mcpServers.added = { a: 1 };
        delete expected.mcpServers.target;
        const result = editor.remove(editor.add(text, "added", { a: 1 }), "target");
        expect(() => JSON.parse(result)).not.toThrow();
        expect(parseJson(result)).toEqual(expected);
      }),
    );
  });
});
