import { StudlinkError } from "../../core/errors.js";
import type { PluginConnection } from "../../hub/link/connection.js";
import type { OperationContext } from "../context.js";

/** The link to the place that a call is for. */
export async function connectionOf(context: OperationContext): Promise<PluginConnection> {
  const { label } = await context.place();
  const connection = context.link.connections().find(({ id }) => id === label.id);
  if (!connection) throw new StudlinkError("no_studio", `${JSON.stringify(label.name)} is no longer connected.`);
  return connection;
}
