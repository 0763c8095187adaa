import type { AddressWriter } from "../addresses/write";
import { fail, failureOf } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { readSource } from "../runtime/sources";
import { Tags } from "../runtime/tags";
import { encodePlain, encodeValue } from "../values/encode";
import { failUnknownProperty, findProperty, type Property, readProperty } from "../values/reflection";
import { readableText } from "../values/text";
import { unlessEmpty } from "./lists";
import type { Row, Values } from "./types";

const SHORT_NAMES = new Map([["class", "ClassName"]]);

export function tagsOf(instance: Instance): string[] {
  return Tags.GetTags(instance).map(readableText).sort();
}

export function propertyValue(instance: Instance, property: Property): unknown {
  const { name } = property;
  return name === "Source" && instance.IsA("LuaSourceContainer") ? readSource(instance) : readProperty(instance, name);
}

export function encodeProperty(property: Property, value: unknown, addresses: AddressWriter): defined {
  return encodePlain(value, addresses, property.type.engineName === "float");
}

/** Something to read from many instances: a property, a part of one such as `Size.Y`, `$Attribute` or `tags`. */
export class Field {
  readonly attribute?: string;
  private readonly path: string[];
  /** False where the class has no such property. */
  private readonly byClass = new Map<string, Property | false>();
  private wasFound = false;
  /** Why a property that exists could not be read. */
  private refusal?: string;

  constructor(readonly text: string) {
    this.attribute = text.sub(1, 1) === "$" ? text.sub(2) : undefined;
    this.path = (SHORT_NAMES.get(text) ?? text).split(".");
  }

  /** Whether the instance has the field, its value, and the property that holds it. */
  read(instance: Instance): LuaTuple<[boolean, unknown, Property?]> {
    if (this.attribute !== undefined) {
      const value = instance.GetAttribute(this.attribute);
      return $tuple(value !== undefined, value);
    }
    if (this.text === "tags") return $tuple(true, tagsOf(instance));
    const className = instance.ClassName;
    let property = this.byClass.get(className);
    if (property === undefined) {
      property = findProperty(instance, this.path[0]) ?? false;
      this.byClass.set(className, property);
    }
    if (property === false) return $tuple(false, undefined);
    let [found, value] = pcall(propertyValue, instance, property) as LuaTuple<[boolean, unknown]>;
    if (!found) this.refusal = failureOf(value).message;
    for (const index of $range(1, this.path.size() - 1)) {
      if (found) [found, value] = pcall(readProperty, value as Instance, this.path[index]);
    }
    this.wasFound ||= found;
    return $tuple(found, found ? value : undefined, property);
  }

  /** The value as JSON, or undefined where the instance lacks the field. */
  encode(instance: Instance, addresses: AddressWriter): defined | undefined {
    const [found, value, property] = this.read(instance);
    if (!found) return undefined;
    if (property === undefined) return encodeValue(value, { addresses });
    return this.path.size() > 1 ? encodePlain(value, addresses, true) : encodeProperty(property, value, addresses);
  }

  /** Like `assertKnown`, but first looks for the property among instances that were not read. */
  assertKnownAmong(instances: readonly Instance[], call: Call): void {
    for (const instance of instances) {
      if (this.wasFound || this.byClass.isEmpty()) return;
      call.pace();
      this.read(instance);
    }
    this.assertKnown();
  }

  /** Fails if instances were read and none had the property, which is then most likely misspelt. */
  assertKnown(): void {
    if (this.wasFound || this.byClass.isEmpty()) return;
    if (this.refusal !== undefined) fail("unsupported", `${this.text} cannot be read: ${this.refusal}`);
    failUnknownProperty([...this.byClass].map(([className]) => className).sort(), this.text);
  }
}

export function readFields(instance: Instance, fields: readonly Field[], addresses: AddressWriter): Partial<Row> {
  const properties: Values = {};
  const attributes: Values = {};
  let tags: string[] | undefined;
  for (const field of fields) {
    const value = field.encode(instance, addresses);
    if (field.attribute !== undefined) attributes[field.attribute] = value;
    else if (field.text === "tags") tags = value as string[];
    else properties[field.text] = value;
  }
  return { properties: unlessEmpty(properties), attributes: unlessEmpty(attributes), tags };
}
