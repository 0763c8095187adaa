import type { Host } from "../loader/contract";

// The build wraps each module in a function that takes this as a parameter.
declare const LOADER_HOST: Host;

export const host: Host = LOADER_HOST;
