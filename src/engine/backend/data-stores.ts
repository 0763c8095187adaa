export interface Content {
  /** Undefined marks a removal. */
  json: string | undefined;
  userIds?: number[];
  /** JSON. */
  metadata?: string;
}

export interface Version extends Content {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  /** When the key came to be. */
  createdTime: number;
}

/** Data stores by name. Each holds the versions of its keys, oldest first, by `scope/key`. */
export class DataStores {
  readonly byName = new Map<string, Map<string, Version[]>>();
  #writes = 0;

  constructor(private readonly versionsKept: number) {}

  versions(name: string, path: string): Version[] {
    return this.byName.get(name)?.get(path) ?? [];
  }

  /** Undefined when the key is missing or was removed. */
  current(name: string, path: string): Version | undefined {
    const latest = this.versions(name, path).at(-1);
    return latest?.json === undefined ? undefined : latest;
  }

  paths(name: string, prefix: string): string[] {
    return [...(this.byName.get(name)?.keys() ?? [])].filter((path) => path.startsWith(prefix)).sort();
  }

  write(name: string, path: string, content: Content, now: number): Version {
    const time = Math.floor(now);
    const id = `${(++this.#writes).toString(16).toUpperCase().padStart(16, "0")}.01`;
    const version = { ...content, id, time, createdTime: this.current(name, path)?.createdTime ?? time };
    const versions = [...this.versions(name, path), version].slice(-this.versionsKept);
    this.byName.set(name, (this.byName.get(name) ?? new Map<string, Version[]>()).set(path, versions));
    return version;
  }

  /** Leaves no trace of the key, unlike a removal. */
  erase(name: string, path: string): void {
    const keys = this.byName.get(name);
    if (keys?.delete(path) && keys.size === 0) this.byName.delete(name);
  }
}
