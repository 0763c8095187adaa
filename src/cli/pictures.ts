import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Image } from "../core/hub-protocol.js";

/** A terminal cannot show a picture, so it goes to a file of its own. Gives the path. */
export function savePicture({ mimeType, data }: Image): string {
  const path = join(
    mkdtempSync(join(tmpdir(), "studlink-")),
    mimeType === "image/jpeg" ? "picture.jpg" : "picture.png",
  );
  writeFileSync(path, data, "base64");
  return path;
}
