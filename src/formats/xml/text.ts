import { isUtf8 } from "node:buffer";
import { bytesOfString, type StoredString, stringFromBytes } from "../../core/values.js";
import { corrupt } from "../limits.js";

/**
 * Roblox's XML holds bytes, not characters: `&#0;` and `&#255;` are the bytes 0 and 255, and a carriage
 * return stays one. So the parser is fed one character for each byte, with the two things that it would
 * reject or change masked by private-use characters.
 */
const MASKED_REFERENCE = "\ue000";
const MASKED_RETURN = "\ue001";

export function mask(bytes: string, keepReturns: boolean): string {
  const masked = bytes.replaceAll("&#", MASKED_REFERENCE);
  return keepReturns ? masked.replaceAll("\r", MASKED_RETURN) : masked;
}

export function unmaskCdata(text: string): string {
  return text.replaceAll(MASKED_REFERENCE, "&#").replaceAll(MASKED_RETURN, "\r");
}

export function unmaskText(text: string): string {
  if (!text.includes(MASKED_REFERENCE) && !text.includes(MASKED_RETURN)) return text;
  return text.replace(/\ue000(?:(\d{1,8});|x([\da-f]{1,8});)?|\ue001/gi, (found, decimal?: string, hex?: string) => {
    if (found === MASKED_RETURN) return "\r";
    const code = decimal === undefined ? Number.parseInt(hex ?? "", 16) : Number(decimal);
    if (!(code <= 0x10ffff)) throw corrupt("a character reference is malformed");
    // Roblox writes only decimal references; hexadecimal ones come from other tools, and mean characters.
    if (decimal !== undefined && code < 256) return String.fromCharCode(code);
    return Buffer.from(String.fromCodePoint(code)).toString("latin1");
  });
}

export function stringOfByteText(text: string): StoredString {
  return stringFromBytes(Buffer.from(text, "latin1"));
}

export function nameOfByteText(text: string): string {
  return Buffer.from(text, "latin1").toString("utf8");
}

const ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escapeCharacter(character: string): string {
  if (character < "\u0100") return ESCAPES[character] ?? `&#${character.charCodeAt(0)};`;
  return Array.from(Buffer.from(character), (byte) => `&#${byte};`).join("");
}

/** Characters that XML parsers refuse or change. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must be escaped
const UNSAFE = /[\0-\x08\x0b-\x1f\ufffe\uffff]/;
const UNSAFE_IN_TEXT = new RegExp(`${UNSAFE.source}|[&<>]`, "g");
const UNSAFE_IN_BYTES = new RegExp(`${UNSAFE_IN_TEXT.source}|[\x7f-\xff]`, "g");
const UNSAFE_IN_ATTRIBUTE = new RegExp(`${UNSAFE_IN_TEXT.source}|["\t\n]`, "g");

export function escapeAttribute(text: string): string {
  return text.replace(UNSAFE_IN_ATTRIBUTE, escapeCharacter);
}

/** Readers trim the white space around plain text, so text that has some goes in CDATA, as does source. */
export function escapeText(value: StoredString, preferCdata = false): string {
  if (typeof value !== "string")
    return protectEnds(bytesOfString(value).toString("latin1").replace(UNSAFE_IN_BYTES, escapeCharacter));
  if (value === "") return value;
  if (UNSAFE.test(value) || !(preferCdata || /^\s|\s$/.test(value)))
    return protectEnds(value.replace(UNSAFE_IN_TEXT, escapeCharacter));
  return `<![CDATA[${value.replaceAll("]]>", "]]]]><![CDATA[>")}]]>`;
}

function protectEnds(escaped: string): string {
  return escaped.replace(/^[ \t\n]|[ \t\n]$/g, escapeCharacter);
}

/** Whether a string of unknown purpose is a blob. */
export function looksBinary(value: StoredString): boolean {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: text has none of these
  return typeof value === "string" ? /[\0-\x08\x0e-\x1f]/.test(value) : !isUtf8(value);
}
