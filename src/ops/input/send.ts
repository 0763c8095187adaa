import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { thisComputer } from "../../host/computer.js";
import type { OperationContext, Place } from "../context.js";
import { errorsSince, type GameErrors } from "../playtest/errors.js";

const MAX_HOLD_SECONDS = 600;

export const holdSeconds = z.number().positive().max(MAX_HOLD_SECONDS).optional();
export const repeats = z.number().int().min(1).max(100).optional();
export const mouseButton = z.enum(["left", "right", "middle"]).optional();
export const pixel = z.array(z.number()).length(2);

/** Sends input to a client. The plugin refuses before it sends anything to a minimised window, so a retry is safe. */
export async function sendInput<Result>(
  context: OperationContext,
  send: (client: Place) => Promise<Result>,
): Promise<Result & GameErrors> {
  const client = await context.place("client");
  if (!client.label.role.startsWith("client")) {
    throw new StudlinkError("bad_input", `Input reaches only a playtest's client, not ${client.label.role}.`, {
      hint: "Leave the role out of studio, or name a client.",
    });
  }
  const cursor = context.link.logs.newest;
  const result = await send(client).catch(async (error: unknown) => {
    if (!(error instanceof StudlinkError && error.details?.minimised)) throw error;
    const { bringStudioForward } = await import("../../host/studio/focus.js");
    await bringStudioForward(client.label.name, thisComputer(), context.signal);
    return send(client);
  });
  return { ...result, ...(await errorsSince(context, cursor, "unreported")) };
}

/** Refuses an argument that the action would ignore. */
export function refuseUnused(action: string, given: object, used: readonly string[]): void {
  const unused = Object.entries(given).find(
    ([name, value]) => value !== undefined && !["action", ...used].includes(name),
  );
  if (unused) throw new StudlinkError("bad_input", `${action} takes ${used.join(", ")}, but not ${unused[0]}.`);
}
