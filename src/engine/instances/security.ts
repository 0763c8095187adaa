import type { Security } from "../../reflection/index.js";
import type { World } from "../world.js";

export function isAllowed(world: World, needs: Security): boolean {
  return needs === "None" || needs === world.scheduler.current.realm.security;
}

/** `action` is such as "read 'UniqueId'". */
export function checkSecurity(world: World, needs: Security, action: string): void {
  if (isAllowed(world, needs)) return;
  const capability = needs === "Plugin" ? "Plugin" : "RobloxScript";
  throw new Error(`The current thread cannot ${action} (lacking capability ${capability})`);
}
