// Luau globals that the Roblox typings leave out.

declare function loadstring(source: string, chunkName?: string): LuaTuple<[Callback | undefined, string | undefined]>;
declare function getfenv(target: Callback | number): Record<string, unknown>;
declare function setfenv(target: Callback | number, environment: object): void;
