import { existsSync } from "node:fs";
import { StudlinkError } from "../../core/errors.js";
import { replaceFile } from "../../formats/disk.js";

export type FileFormat = "png" | "jpeg";

export interface FileChoice {
  path?: string;
  overwrite?: boolean;
}

function refuseToReplace({ path, overwrite }: FileChoice): void {
  if (path === undefined || overwrite || !existsSync(path)) return;
  throw new StudlinkError("refused", `${path} already exists.`, { hint: "Pass overwrite, or choose another name." });
}

/** Undefined when no file is wanted. A path that cannot be used is refused here, before any work. */
export function formatFor(choice: FileChoice): FileFormat | undefined {
  if (choice.path === undefined) return undefined;
  if (!/\.(png|jpe?g)$/i.test(choice.path))
    throw new StudlinkError("bad_input", `${choice.path} must end in .png or .jpg.`);
  refuseToReplace(choice);
  return /png$/i.test(choice.path) ? "png" : "jpeg";
}

export async function writePicture(choice: FileChoice, file: Uint8Array | undefined): Promise<void> {
  if (choice.path !== undefined && file !== undefined)
    await replaceFile(choice.path, [file], () => refuseToReplace(choice));
}
