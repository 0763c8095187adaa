import type { PlaceData } from "./place.js";

/** Instances that Roblox adds to a running place. */
const ENGINE_MADE = new Set(
  `Animator Camera Terrain PlayerModule PlayerScriptsLoader RbxCharacterSounds ChatScript BubbleChat ChatServiceRunner
  DefaultChatSystemChatEvents TouchInterest Status`.split(/\s+/),
);

const STRING = /(?:((?:Child|Ancestor)\s*\(\s*)|(\[\s*))?(["'`])([^"'`\n{]{1,100})(?:\3(\s*\.\.|\s*\]\s*=[^=])?|(\{))/g;
const COMPUTED_NAME = /\.Name\s*=\s*[A-Za-z_]/;
const KEY = /(?:[{,;]\s*|\bfunction\s+\w+[.:])(\w+)\s*[=(]/g;

/** Judges from the text of all scripts which instances may come to exist while the place runs. */
export class RunTimeNames {
  private readonly names = new Set<string>();
  private readonly prefixes = new Set<string>();
  /** Whether code or models are loaded from Roblox, which may add anything. */
  readonly loadsAssets: boolean;
  readonly movesInstances: boolean;

  constructor({ scripts }: PlaceData) {
    const sources = [...new Set(scripts.map(({ source }) => source))];
    const someMatches = (pattern: RegExp): boolean => sources.some((source) => pattern.test(source));
    this.loadsAssets = someMatches(/:LoadAsset\w*\s*\(|\brequire\s*\(\s*\d/);
    this.movesInstances = someMatches(/\.Parent\s*=[^=]/);
    for (const source of sources) this.addStrings(source);
    // `remote.Name = key`, where the keys are those of some table.
    if (!someMatches(COMPUTED_NAME)) return;
    for (const source of sources.filter((text) => COMPUTED_NAME.test(text) || /^return\s*\{/m.test(text))) {
      for (const [, key] of source.matchAll(KEY)) this.names.add(key);
    }
  }

  includes(name: string): boolean {
    if (ENGINE_MADE.has(name) || this.names.has(name)) return true;
    for (let length = 2; length < name.length; length++) if (this.prefixes.has(name.slice(0, length))) return true;
    return false;
  }

  /** Any string may become a name or name a new class, unless all that it does is look a child up. */
  private addStrings(source: string): void {
    for (const [, lookUp, bracket, , text, after, interpolates] of source.matchAll(STRING)) {
      if (lookUp !== undefined || (bracket !== undefined && !after?.includes("="))) continue;
      const isPrefix = interpolates !== undefined || after?.endsWith("..") === true;
      const formatted = /^(.+?)%[ds]/.exec(text)?.[1];
      if (isPrefix || formatted !== undefined) this.prefixes.add(formatted ?? text);
      this.names.add(text);
    }
  }
}
