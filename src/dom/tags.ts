import { Buffer } from "node:buffer";
import { bytesOfString, type StoredString, stringFromBytes, textOfString } from "../core/values.js";

/** The stored property that holds an instance's tags, separated by zero bytes. */
export const TAGS = "Tags";

export function decodeTags(blob: StoredString): string[] {
  return blob.length === 0 ? [] : textOfString(blob).split("\0").filter(Boolean);
}

export function withTag(blob: StoredString, tag: string): StoredString {
  return blob.length === 0 ? tag : stringFromBytes(Buffer.concat([bytesOfString(blob), Buffer.from(`\0${tag}`)]));
}

/** Works on bytes, so that other tags that are not UTF-8 stay as they are. */
export function withoutTag(blob: StoredString, tag: string): StoredString {
  const tags = bytesOfString(blob).toString("latin1").split("\0");
  const kept = tags.filter((each) => Buffer.from(each, "latin1").toString("utf8") !== tag);
  return stringFromBytes(Buffer.from(kept.join("\0"), "latin1"));
}
