import type { LuauVm, Ref } from "../../luau/vm/index.js";
import { sourceToRun } from "../debugging/log-points.js";
import type { Instance } from "../instances/instance.js";
import { pushInstance } from "../instances/instance-type.js";
import { attached } from "../registry.js";
import type { Realm, ScriptRun } from "../scheduler/realm.js";

function newTable(vm: LuauVm): Ref {
  vm.pushTable();
  const table = vm.ref(-1);
  vm.pop();
  return table;
}

const sharedTablesOf = attached((vm: LuauVm) => attached((_: Realm) => ({ _G: newTable(vm), shared: newTable(vm) })));

/** The globals of one script. */
export function pushScriptEnvironment(vm: LuauVm, realm: Realm, script: Instance, plugin?: Instance): void {
  const { game } = script.world;
  const workspace = script.world.service("Workspace");
  vm.pushEnvironment();
  const environment = vm.top - 1;
  for (const [name, table] of Object.entries(sharedTablesOf(vm)(realm))) {
    vm.pushRef(table);
    vm.setField(environment, name);
  }
  for (const [name, instance] of Object.entries({
    game,
    Game: game,
    workspace,
    Workspace: workspace,
    script,
    plugin,
  })) {
    if (instance === undefined) continue;
    pushInstance(vm, instance);
    vm.setField(environment, name);
  }
}

/** Starts a Script or LocalScript at once. `Scheduler.stop` ends the run. */
export function runScript(
  script: Instance,
  realm: Realm,
  plugin?: Instance,
  onStart?: (run: ScriptRun) => void,
): ScriptRun {
  const { scheduler, output } = script.world;
  const { vm } = scheduler;
  const run = scheduler.newRun(realm, script, plugin);
  onStart?.(run);
  vm.enter(() => {
    pushScriptEnvironment(vm, realm, script, plugin);
    run.environment = vm.ref(-1);
    const problem = vm.load(sourceToRun(script), `=${script.fullName}`, vm.top - 1);
    if (problem !== undefined) return output.reportFailure({ message: problem, frames: [], run });
    const body = vm.top - 1;
    scheduler.spawn(run, () => {
      vm.pushCopy(body);
      return 1;
    });
  });
  return run;
}
