import { host } from "../host";
import { fail } from "./failure";
import type { Call, Handler } from "./handler";

/** Runs a handler, loading it on first use. */
export function runHandler(name: string, args: unknown, call: Call): unknown {
  const found = host.findModule("handlers", name.gsub("_", "-")[0]) as Handler | undefined;
  if (found === undefined) {
    fail("unsupported", `This copy of the plugin (${host.version}) cannot do ${name}.`, "Run `studlink install`.");
  }
  return found.run(args as never, call);
}
