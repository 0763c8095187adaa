import { setTimeout as sleep } from "node:timers/promises";
import { type CallToolResult, Client, type Tool } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { messageOf, StudlinkError } from "../../core/errors.js";
import { VERSION } from "../../core/version.js";
import { cleanEnvironment } from "../environment.js";

const STDERR_KEPT = 2000;
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
/** Studio dials in about every 3 s. Until it has had two tries, an empty list means nothing. */
const DIAL_IN_MS = 7000;
const DIAL_IN_POLL_MS = 250;
const START_TIMEOUT_MS = 10_000;

export interface NativeStudio {
  id: string;
  name: string;
}

export interface Limits {
  signal: AbortSignal;
  /** Milliseconds. */
  timeout: number;
}

/** Roblox's own MCP server as a child process: started on first use, and again whenever it has died. */
export class StudioMcp {
  readonly #path: string;
  #client?: Promise<Client>;
  #startedAt = 0;
  #stderr = "";

  constructor(path: string) {
    this.#path = path;
  }

  async tools(limits: Limits): Promise<Tool[]> {
    return (await this.#read((client) => client.listTools(undefined, limits))).tools;
  }

  /** Ids change when either side restarts, so they are worth nothing but fresh. */
  async studios(limits: Limits): Promise<NativeStudio[]> {
    for (;;) {
      const reply = await this.#read((client) =>
        client.callTool({ name: "list_roblox_studios", arguments: {} }, limits),
      );
      const studios: NativeStudio[] = reply.isError ? [] : (JSON.parse(textOf(reply)).studios ?? []);
      if (studios.length > 0 || Date.now() - this.#startedAt > DIAL_IN_MS) return studios;
      await sleep(DIAL_IN_POLL_MS, undefined, { signal: limits.signal });
    }
  }

  /** Sent once: if no answer comes, nobody knows whether it ran. */
  async call(name: string, args: Record<string, unknown>, limits: Limits): Promise<CallToolResult> {
    const client = await this.#connected();
    return client.callTool({ name, arguments: args }, limits).catch((error: unknown) => {
      throw new StudlinkError("outcome_unknown", `StudioMCP gave no result for ${name}: ${this.#explain(error)}`);
    });
  }

  async close(): Promise<void> {
    await this.#client?.then((client) => client.close()).catch(() => {});
  }

  /** Reading changes nothing, so it can be tried again on a new process. */
  async #read<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(await this.#connected());
      } catch (error) {
        if (this.#client || attempt === 2)
          throw new StudlinkError("failed", `StudioMCP (${this.#path}) failed: ${this.#explain(error)}`);
      }
    }
  }

  #connected(): Promise<Client> {
    this.#client ??= this.#start().catch((error: unknown) => {
      this.#client = undefined;
      throw error;
    });
    return this.#client;
  }

  async #start(): Promise<Client> {
    const transport = new StdioClientTransport({
      command: this.#path,
      env: cleanEnvironment(),
      stderr: "pipe",
      maxBufferSize: MAX_MESSAGE_BYTES,
    });
    // It hangs when nobody reads its stderr.
    transport.stderr?.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk).slice(-STDERR_KEPT);
    });
    // The client's default era opens with `initialize`; StudioMCP drops one that opens with `server/discover`.
    const client = new Client({ name: "studlink", version: VERSION });
    await client.connect(transport, { timeout: START_TIMEOUT_MS });
    client.onclose = (): void => {
      this.#client = undefined;
    };
    this.#startedAt = Date.now();
    return client;
  }

  #explain(error: unknown): string {
    const lastLine = this.#stderr.trim().split("\n").at(-1)?.slice(-300);
    return messageOf(error) + (lastLine ? `. It last said: ${lastLine}` : "");
  }
}

export function textOf({ content }: CallToolResult): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
}
