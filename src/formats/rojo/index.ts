export type { Origin } from "./blueprint.js";
export { type Project, readProject } from "./read.js";
export { type Exported, type ExportOptions, writeProject } from "./write.js";
