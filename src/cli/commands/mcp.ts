import type { Command } from "commander";
import { Session } from "../../client/session.js";
import { StudlinkError } from "../../core/errors.js";
import { readPort } from "../../host/settings.js";
import { globalFlags, sessionOptions } from "../flags.js";
import { examplesHelp } from "../help.js";
import { printNote } from "../output.js";
import { wantsSave } from "../saving.js";

const DEFAULT_HTTP_PORT = "24830";

export function define(command: Command): void {
  command
    .description("Serve the operations to an AI agent over MCP, on stdio.")
    .option("--http [port]", `serve Streamable HTTP on loopback instead (default port: ${DEFAULT_HTTP_PORT})`)
    .option("--native", "also list the tools of Roblox's own StudioMCP, as roblox_NAME")
    .addHelpText("after", examplesHelp(["mcp", "mcp --place game.rbxl", "mcp --read-only", "mcp --http"]))
    .action(async ({ http, native = false }: { http?: string | true; native?: boolean }) => {
      const flags = globalFlags(command);
      if (wantsSave(flags)) {
        throw new StudlinkError("bad_input", "An MCP server has no one job after which to save.", {
          hint: "The agent saves with place_save. Edits that it leaves unsaved go to a recovery file.",
        });
      }
      const newSession = (): Session => new Session({ ...sessionOptions(flags), hub: "shared" });
      if (http === undefined) return (await import("../../mcp/stdio.js")).serveOverStdio(newSession(), native);
      const { serveOverHttp } = await import("../../mcp/http.js");
      const url = await serveOverHttp(readPort(http === true ? DEFAULT_HTTP_PORT : http, "--http"), newSession, native);
      printNote(`MCP at ${url}; send "Authorization: Bearer TOKEN", with the token from \`studlink hub token\``);
    });
}
