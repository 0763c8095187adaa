import { mkdtempSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { StudlinkError } from "../../core/errors.js";
import { diskError, realTarget, replaceFile } from "../../formats/disk.js";
import { normalizedSource, readExactText } from "../../formats/rojo/text-file.js";
import { ensureDataFolder } from "../../host/data-folder.js";
import { hashOfText } from "./sync-record.js";

/** Writes a script's text to its file, with the line endings and byte order mark that the file has. */
export async function writeScriptFile(path: string, expected: string, text: string): Promise<void> {
  try {
    const old = readExactText(path);
    const lines = normalizedSource(text);
    const content =
      (old.startsWith("\uFEFF") ? "\uFEFF" : "") + (old.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines);
    await replaceFile(realTarget(path), [Buffer.from(content)], () => {
      if (hashOfText(readExactText(path)) === hashOfText(expected)) return;
      throw new StudlinkError("conflict", `${path} changed during the sync, and was left as it is.`, {
        hint: "Sync again.",
      });
    });
  } catch (error) {
    throw diskError(error, "save", path);
  }
}

/** Keeps texts that lose to `prefer`, and returns the folder. */
export function keepLosingTexts(losers: { file: string; text: string | Uint8Array }[]): string {
  const folder = mkdtempSync(join(ensureDataFolder("sync"), "replaced-"));
  for (const [index, { file, text }] of losers.entries())
    writeFileSync(join(folder, `${index + 1}-${basename(file)}`), text);
  return folder;
}
