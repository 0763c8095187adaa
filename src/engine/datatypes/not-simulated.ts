import type { LuauVm } from "../../luau/vm/index.js";
import { notSimulated } from "../registry.js";

/** Real globals that the engine lacks. Calling one says so, which indexing nil would not. */
const MISSING: Record<string, string[]> = {
  CatalogSearchParams: ["new"],
  ValueCurveKey: ["new"],
};

export function installMissingDatatypes(vm: LuauVm): void {
  for (const [global, names] of Object.entries(MISSING)) {
    vm.pushTable();
    for (const name of names) {
      vm.pushFunction(name, () => {
        throw notSimulated(`${global}.${name}`);
      });
      vm.setField(-2, name);
    }
    vm.setFrozen(-1, true);
    vm.setGlobal(global);
  }
}
