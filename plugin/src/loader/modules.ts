import type { Host } from "./contract";

/** A compiled source file, as the build wraps it. */
export type ModuleBody = (load: (path: string) => unknown, host: Host) => unknown;

/** The modules of one bundle. Each is compiled and run on first use. */
export class ModuleTable {
  private readonly loaded = new Map<string, { exports: unknown }>();
  private readonly folders = new Map<string, Map<string, string>>();

  constructor(
    private readonly bodies: Map<string, ModuleBody | ModuleScript>,
    private readonly host: Host,
  ) {}

  readonly load = (path: string): unknown => {
    let module = this.loaded.get(path);
    if (!module) {
      const source = this.bodies.get(path) ?? error(`The bundle has no module ${path}.`);
      const body = typeIs(source, "Instance") ? (require(source) as ModuleBody) : source;
      module = { exports: body(this.load, this.host) };
      this.loaded.set(path, module);
    }
    return module.exports;
  };

  defaultExport(path: string): unknown {
    return (this.load(path) as { default: unknown }).default;
  }

  /** The paths of the modules at any depth under a folder of the bundle, by file name. */
  folder(name: string): Map<string, string> {
    let paths = this.folders.get(name);
    if (!paths) {
      paths = new Map();
      const prefix = `bundle/${name}/`;
      for (const [path] of this.bodies) {
        if (path.sub(1, prefix.size()) === prefix) paths.set(path.match("[^/]+$")[0] as string, path);
      }
      this.folders.set(name, paths);
    }
    return paths;
  }
}
