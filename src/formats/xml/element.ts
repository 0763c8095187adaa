import { corrupt } from "../limits.js";
import { escapeAttribute, escapeText, nameOfByteText, stringOfByteText } from "./text.js";

/** A property, or a part of one. Its text has one character for each byte. */
export interface XmlElement {
  tag: string;
  attributes: Record<string, string>;
  text: string;
  children: XmlElement[];
}

export function findChild(element: XmlElement, tag: string): XmlElement | undefined {
  for (const child of element.children) if (child.tag === tag) return child;
  return undefined;
}

export function childOf(element: XmlElement, tag: string): XmlElement {
  const child = findChild(element, tag);
  if (child === undefined) throw corrupt(`<${element.tag}> has no <${tag}>`);
  return child;
}

export function elementToXml({ tag, attributes, text, children }: XmlElement): string {
  const name = nameOfByteText(tag);
  const attributeText = Object.entries(attributes)
    .map(([key, value]) => ` ${nameOfByteText(key)}="${escapeAttribute(nameOfByteText(value))}"`)
    .join("");
  const ownText = children.length > 0 ? text.replace(/^[ \t\r\n]+$/, "") : text;
  return `<${name}${attributeText}>${escapeText(stringOfByteText(ownText))}${children.map(elementToXml).join("")}</${name}>`;
}
