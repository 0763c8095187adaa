import { isIdentifier } from "../values/text";

/** What Studio keeps in the DataModel for itself. None of it is saved with the place. */
const STUDIO_OWN = new Set([
  "BreakpointManager",
  "CoreGui",
  "CorePackages",
  "DebuggerConnectionManager",
  "DebuggerManager",
  "MemStorageService",
  "NetworkClient",
  "NetworkServer",
  "PluginDebugService",
  "PluginGuiService",
  "RobloxPluginGuiService",
  "RobloxReplicatedStorage",
  "ScriptEditorService",
  "Stats",
  "StudioService",
  "StylingService",
  "VisualizationModeService",
]);

/** `GetChildren`, without the services that throw when a plugin touches them. */
export function childrenOf(parent: Instance): Instance[] {
  const children = parent.GetChildren();
  return parent === game ? children.filter((child) => pcall(() => child.Name)[0]) : children;
}

/** The children of `game` that belong to the place. A search of the whole place covers these. */
export function placeRoots(): Instance[] {
  return childrenOf(game).filter((child) => !STUDIO_OWN.has(child.ClassName));
}

/** `IsA` for a class that is named at run time. */
export function isA(instance: Instance, className: string): boolean {
  return instance.IsA(className as "Instance");
}

export function query(root: Instance, selector: string): Instance[] {
  return root.QueryDescendants(selector as "Instance");
}

export function childrenNamed(parent: Instance, name: string): Instance[] {
  if (parent !== game && isIdentifier(name)) return query(parent, `> #${name}`);
  return childrenOf(parent).filter((child) => child.Name === name);
}
