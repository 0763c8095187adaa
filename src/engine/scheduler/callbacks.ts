import type { LuauFunction } from "../luau-function.js";
import type { Connection, Signal } from "./signal.js";

/** For a method that takes a function and gives a connection. */
export function connectCallback(signal: Signal, callback: LuauFunction): Connection {
  return signal.add({ invoke: (values) => callback.spawn(...values), release: () => {} }, false);
}
