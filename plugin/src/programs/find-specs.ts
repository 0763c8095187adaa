import type { FoundSpec, FoundTests } from "../../../src/core/test-programs";

/** Packages often ship their own specs. */
const PACKAGE_FOLDERS = new Set(["_Index", "node_modules", "JestLua"]);
const STUDIO_SERVICES = new Set(["CoreGui", "CorePackages", "PluginGuiService", "PluginDebugService"]);
const STARTER_SERVICES = new Set(["StarterPlayer", "StarterGui", "StarterPack"]);

function isTestEz(instance: Instance): boolean {
  return ["TestBootstrap", "TestPlanner", "TestRunner"].every((name) => instance.FindFirstChild(name) !== undefined);
}

/** A playtest holds the starter containers and each player's copy of them, of which a role needs only one. */
function isSearched(service: Instance, role: string): boolean {
  if (STUDIO_SERVICES.has(service.ClassName)) return false;
  return role === "client" ? !STARTER_SERVICES.has(service.ClassName) : !service.IsA("Players");
}

function modulesOfPlace(role: string): ModuleScript[] {
  const modules: ModuleScript[] = [];
  for (const service of game.GetChildren()) {
    // Some of Studio's services are closed even to plugins.
    const [isOpen, found] = pcall(() => (isSearched(service, role) ? service.QueryDescendants("ModuleScript") : []));
    if (isOpen) for (const each of found) modules.push(each as ModuleScript);
  }
  return modules;
}

function isChosen(spec: Instance, root: Instance): boolean {
  for (let at: Instance | undefined = spec; at !== undefined; at = at.Parent) {
    if (at === root) return true;
    if (PACKAGE_FOLDERS.has(at.Name) || isTestEz(at)) return false;
  }
  return false;
}

function jestProjectOf(spec: Instance): Instance | undefined {
  let at = spec.Parent;
  while (at !== undefined && at.FindFirstChild("jest.config") === undefined) at = at.Parent;
  return at;
}

function findSpecs(request: { role: string; root?: Instance }): FoundTests<Instance> {
  const specs: FoundSpec<Instance>[] = [];
  const found: FoundTests<Instance> = { specs };
  for (const moduleScript of modulesOfPlace(request.role)) {
    const name = moduleScript.Name;
    if (name === "TestBootstrap" && isTestEz(moduleScript.Parent as Instance)) found.testEz ??= moduleScript.Parent;
    if (name.lower() === "jest") found.jest ??= moduleScript;
    const isSpec = name.sub(-5) === ".spec";
    if (!(isSpec || name.sub(-5) === ".test") || !isChosen(moduleScript, request.root ?? game)) continue;
    const jestProject = jestProjectOf(moduleScript);
    if (isSpec || jestProject) specs.push({ script: moduleScript, name: moduleScript.GetFullName(), jestProject });
  }
  return found;
}

export = findSpecs;
