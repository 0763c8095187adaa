import type { CancelReason } from "../../../src/core/link-protocol";
import type { CallTarget } from "./calls";
import type { Bundle, Host, IncomingCall } from "./contract";
import { type ModuleBody, ModuleTable } from "./modules";

/** A folder's `index.ts` takes the path of the folder. */
const ENTRY = "bundle";

/** The part of the host that is the same for every bundle. */
export type SharedHost = Omit<Host, "findModule" | "listModules">;

/** Holds the bundle that is running. It starts when it is first needed. */
export class BundleSlot implements CallTarget {
  private modules: ModuleTable;
  private bundle?: Bundle;

  constructor(
    folder: Instance,
    public hash: string,
    private readonly shared: SharedHost,
  ) {
    const scripts = new Map<string, ModuleScript>();
    for (const child of folder.GetChildren()) scripts.set(child.Name, child as ModuleScript);
    this.modules = this.tableOf(scripts);
  }

  started(): Bundle {
    this.bundle ??= this.modules.defaultExport(ENTRY) as Bundle;
    return this.bundle;
  }

  dispatch(call: IncomingCall): void {
    this.started().dispatch(call);
  }

  cancel(call: IncomingCall, reason: CancelReason): void {
    this.bundle?.cancel(call, reason);
  }

  isBusy(): boolean {
    return this.bundle?.isBusy() === true;
  }

  /** Throws if the new bundle does not compile or start, and the old one then carries on. */
  swap(source: string, hash: string): void {
    const [chunk, problem] = loadstring(source, "=Studlink");
    if (!chunk) error(problem, 0);
    const modules = this.tableOf(chunk() as Map<string, ModuleBody>);
    const bundle = modules.defaultExport(ENTRY) as Bundle;
    this.stop("swap");
    this.modules = modules;
    this.bundle = bundle;
    this.hash = hash;
  }

  stop(reason: "swap" | "unload"): void {
    const [isStopped, problem] = pcall(() => this.bundle?.stop(reason));
    if (!isStopped) warn(`Studlink: the bundle did not stop cleanly: ${problem}`);
  }

  private tableOf(bodies: Map<string, ModuleBody | ModuleScript>): ModuleTable {
    const modules: ModuleTable = new ModuleTable(bodies, {
      ...this.shared,
      findModule(folder: string, name: string): unknown {
        const path = modules.folder(folder).get(name);
        return path === undefined ? undefined : modules.defaultExport(path);
      },
      listModules(folder: string): string[] {
        return [...modules.folder(folder)].map(([name]) => name).sort();
      },
    });
    return modules;
  }
}
