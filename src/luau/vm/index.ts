export { checkSyntax } from "./compiler.js";
export * from "./errors.js";
export * from "./types.js";
export { createVm } from "./vm.js";
