import { StudlinkError } from "../../core/errors.js";
import { didYouMean } from "../../core/near-names.js";
import { thisComputer } from "../../host/computer.js";
import { findStudioMcp } from "../../host/studio/locations.js";
import { type Limits, StudioMcp, textOf } from "../../host/studio/studio-mcp.js";
import type { OperationContext } from "../context.js";
import { StudioChoices } from "./choose-studio.js";
import type { NativeResult } from "./studio-native.js";

interface Bridge {
  server: StudioMcp;
  choices: StudioChoices;
  close(): Promise<void>;
}

function bridgeFor(context: OperationContext): Bridge {
  const path = findStudioMcp(thisComputer(context.environment));
  if (path === undefined) {
    throw new StudlinkError("not_found", "Roblox's StudioMCP was not found.", {
      hint: "It comes with Studio. ROBLOX_STUDIO_MCP_PATH names one in an unusual place.",
    });
  }
  return context.keep(`StudioMCP ${path}`, () => {
    const server = new StudioMcp(path);
    return { server, choices: new StudioChoices(), close: () => server.close() };
  });
}

function limitsOf({ signal, deadline }: OperationContext): Limits {
  return { signal, timeout: Math.max(1, deadline - Date.now()) };
}

export async function listNativeTools(context: OperationContext): Promise<NativeResult> {
  const tools = (await bridgeFor(context).server.tools(limitsOf(context))).map(
    ({ name, description = "", inputSchema }) => {
      // We supply the id.
      const { studio_id, ...properties } = inputSchema.properties ?? {};
      const required = inputSchema.required?.filter((argument) => argument !== "studio_id");
      const studio = studio_id === undefined ? {} : { studio: { type: "string" } };
      return { name, description, inputSchema: { ...inputSchema, properties: { ...properties, ...studio }, required } };
    },
  );
  return { tools };
}

export async function callNativeTool(
  { name, args = {}, studio }: { name: string; args?: Record<string, unknown>; studio?: string },
  context: OperationContext,
): Promise<NativeResult> {
  const { server, choices } = bridgeFor(context);
  const tools = await server.tools(limitsOf(context));
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) {
    const hint = didYouMean(
      name,
      tools.map((candidate) => candidate.name),
    );
    throw new StudlinkError("not_found", `StudioMCP has no tool ${JSON.stringify(name)}.`, { hint });
  }
  const { studio: namedInside, studio_id, ...rest } = args;
  const selector = (studio_id ?? namedInside ?? studio) as string | undefined;
  const needsStudio = tool.inputSchema.properties?.studio_id !== undefined;
  const chosen = needsStudio
    ? choices.choose(context.callerId, await server.studios(limitsOf(context)), selector)
    : undefined;
  const reply = await server.call(name, { ...rest, studio_id: chosen?.id }, limitsOf(context));
  const images = reply.content.flatMap((block) =>
    block.type === "image" ? { mimeType: block.mimeType, data: block.data } : [],
  );
  return { text: textOf(reply), images, isError: reply.isError, studio: chosen?.name };
}
