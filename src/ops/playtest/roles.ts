import { setTimeout as sleep } from "node:timers/promises";
import { StudlinkError } from "../../core/errors.js";
import type { OperationContext, Place } from "../context.js";
import { playState } from "./calls.js";

const FIRST_PAUSE_MS = 2;
const LONGEST_PAUSE_MS = 100;
/** A wait gives up this long before the call's deadline, so that it can say what it was waiting for. */
const MARGIN_MS = 500;

export const PLUGINS_OFF_HINT =
  'Plugins may be off in tests: turn on "Load User Plugins In Run Modes" in Studio\'s settings. A person has to press Stop.';

/** The DataModels of the place that a call is for. */
export interface Roles {
  editor: Place;
  server?: Place;
  clients: Place[];
}

export async function rolesOf(context: OperationContext): Promise<Roles> {
  const places = await context.roles();
  const [editor] = places;
  if (editor.label.role !== "edit") {
    throw new StudlinkError("no_studio", `The editor of ${JSON.stringify(editor.label.name)} is not connected.`);
  }
  const server = places.find(({ label }) => label.role === "server");
  return { editor, server, clients: places.filter(({ label }) => label.role.startsWith("client")) };
}

/** Asks again and again. False after `seconds`, or when the call is about to run out of time. */
export async function pollUntil(
  context: OperationContext,
  seconds: number,
  isDone: () => Promise<boolean>,
): Promise<boolean> {
  const limit = Math.min(Date.now() + seconds * 1000, context.deadline - MARGIN_MS);
  for (let pause = FIRST_PAUSE_MS; !(await isDone()); pause = Math.min(pause * 1.2, LONGEST_PAUSE_MS)) {
    if (Date.now() + pause >= limit) return false;
    await sleep(pause, undefined, { signal: context.signal });
  }
  return true;
}

export async function isInEditMode(context: OperationContext): Promise<boolean> {
  const { editor, server, clients } = await rolesOf(context);
  return server === undefined && clients.length === 0 && !(await editor.call(playState, {})).isTesting;
}

/** For a call to a DataModel that may be ending. */
export function unlessGone(thrown: unknown): undefined {
  if (thrown instanceof StudlinkError && thrown.code === "no_studio") return undefined;
  throw thrown;
}
