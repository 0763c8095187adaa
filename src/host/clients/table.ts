import { join } from "node:path";
import { appSettingsHome, type Computer, localAppData, xdgConfigHome } from "../computer.js";
import { pathsIn } from "../folders.js";
import type { LaunchCommand } from "../install/launch-command.js";
import { cordisEditor } from "./cordis-editor.js";
import type { ConfigEditor, Entry } from "./editor.js";
import { jsonEditor } from "./json-editor.js";
import { tomlEditor } from "./toml-editor.js";

/** Our calls answer within 50 s. This leaves room for a busy computer. */
const CALL_SECONDS = 120;

/** A config that a client reads, and the folder or file whose presence shows that this build of it is installed. */
export interface ConfigLocation {
  path: string;
  sign: string;
}

export interface McpClient {
  id: string;
  title: string;
  /** Its command, if it has one. On the PATH, it shows that the client is installed. */
  program?: string;
  /** The first is used when none has its sign. */
  locations(computer: Computer): ConfigLocation[];
  projectConfig?: string;
  editor: ConfigEditor;
  /** Fields that the client needs or that give it our time limits. A user's own values win. */
  fields?: Entry;
  /** How it spells the command. The default is `command`, `args` and `env`. */
  spelling?: Spelling;
}

export interface Spelling {
  write(launch: LaunchCommand): Entry;
  read(entry: Entry): Partial<LaunchCommand>;
}

export const STANDARD_SPELLING: Spelling = {
  write: ({ command, args, env }) => ({ command, args, ...(Object.keys(env).length > 0 && { env }) }),
  read: (entry) => entry,
};

const OPENCODE_SPELLING: Spelling = {
  write: ({ command, args, env }) => ({
    command: [command, ...args],
    ...(Object.keys(env).length > 0 && { environment: env }),
  }),
  read({ command, environment }) {
    const [program, ...args] = Array.isArray(command) ? command : [];
    return { command: program, args, env: environment as LaunchCommand["env"] };
  },
};

const standardEditor = jsonEditor(() => ["mcpServers"]);

function inFolder(folder: string, file: string): ConfigLocation {
  return { path: join(folder, file), sign: folder };
}

export const CLIENTS: McpClient[] = [
  {
    id: "claude-code",
    title: "Claude Code",
    program: "claude",
    locations: ({ env, home }) => [
      {
        path: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
        sign: env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
      },
    ],
    projectConfig: ".mcp.json",
    editor: standardEditor,
    fields: { type: "stdio", timeout: CALL_SECONDS * 1000 },
  },
  {
    id: "claude-desktop",
    title: "Claude Desktop",
    locations: (computer) =>
      [
        // A packaged Windows build reads its own copy of AppData.
        ...pathsIn(join(localAppData(computer), "Packages"), /^Claude_/).map((folder) =>
          join(folder, "LocalCache", "Roaming"),
        ),
        appSettingsHome(computer),
      ].map((folder) => inFolder(join(folder, "Claude"), "claude_desktop_config.json")),
    editor: standardEditor,
  },
  {
    id: "cursor",
    title: "Cursor",
    locations: ({ home }) => [inFolder(join(home, ".cursor"), "mcp.json")],
    projectConfig: ".cursor/mcp.json",
    editor: standardEditor,
    fields: { type: "stdio" },
  },
  {
    id: "codex",
    title: "Codex",
    program: "codex",
    locations: ({ env, home }) => [inFolder(env.CODEX_HOME || join(home, ".codex"), "config.toml")],
    projectConfig: ".codex/config.toml",
    editor: tomlEditor("mcp_servers"),
    // Without `required`, its first turn may start before the tools are listed.
    fields: { startup_timeout_sec: 30, tool_timeout_sec: CALL_SECONDS, required: true },
  },
  {
    id: "opencode",
    title: "OpenCode",
    program: "opencode",
    locations: (computer) => [inFolder(join(xdgConfigHome(computer), "opencode"), "opencode.json")],
    projectConfig: "opencode.json",
    // Version 2 nests the servers one level deeper. The shape that the file has is kept.
    editor: jsonEditor(({ mcp }) => ((mcp as Entry | undefined)?.servers ? ["mcp", "servers"] : ["mcp"])),
    fields: { type: "local" },
    spelling: OPENCODE_SPELLING,
  },
  {
    id: "antigravity",
    title: "Antigravity",
    locations: ({ home }) =>
      ["config", "antigravity"].map((name) => inFolder(join(home, ".gemini", name), "mcp_config.json")),
    editor: standardEditor,
  },
  {
    id: "windsurf",
    title: "Windsurf",
    locations: (computer) =>
      [
        join(computer.home, ".codeium", "windsurf"),
        join(computer.platform === "win32" ? appSettingsHome(computer) : xdgConfigHome(computer), "devin"),
      ].map((folder) => inFolder(folder, "mcp_config.json")),
    editor: standardEditor,
  },
  {
    id: "vscode",
    title: "VS Code",
    locations: (computer) =>
      ["Code", "Code - Insiders"].map((name) => inFolder(join(appSettingsHome(computer), name, "User"), "mcp.json")),
    projectConfig: ".vscode/mcp.json",
    editor: jsonEditor(() => ["servers"]),
    fields: { type: "stdio" },
  },
  {
    id: "gemini-cli",
    title: "Gemini CLI",
    program: "gemini",
    // Antigravity shares the folder, so only the file itself shows Gemini CLI.
    locations: ({ home }) => [
      { path: join(home, ".gemini", "settings.json"), sign: join(home, ".gemini", "settings.json") },
    ],
    projectConfig: ".gemini/settings.json",
    editor: standardEditor,
    fields: { timeout: CALL_SECONDS * 1000 },
  },
  {
    id: "zed",
    title: "Zed",
    locations: (computer) => [
      inFolder(
        computer.platform === "win32" ? join(appSettingsHome(computer), "Zed") : join(xdgConfigHome(computer), "zed"),
        "settings.json",
      ),
    ],
    projectConfig: ".zed/settings.json",
    editor: jsonEditor(() => ["context_servers"]),
  },
  {
    id: "deepseek-harness",
    title: "DeepSeek Harness",
    program: "dsh",
    locations: ({ env, home }) => [inFolder(env.DSH_HOME || join(home, ".dsh"), "cordis.patch.yml")],
    editor: cordisEditor,
    fields: { transport: "stdio", toolCallTimeoutMs: CALL_SECONDS * 1000 },
  },
];
