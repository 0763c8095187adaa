import { StudlinkError } from "../../core/errors.js";
import type { OperationContext } from "../context.js";
import type { Connection } from "./service.js";

/** The link to the place that a call is for. */
export async function connectionOf(context: OperationContext): Promise<Connection> {
  const { label } = await context.place();
  const connection = context.link.connections().find(({ id }) => id === label.id);
  if (!connection) throw new StudlinkError("no_studio", `${JSON.stringify(label.name)} is no longer connected.`);
  return connection;
}
