import type { ModuleItem, TsInterfaceDeclaration, TsModuleDeclaration } from "@swc/core";
import type { EnumRecord } from "../../src/reflection/records.js";
import { referenceName } from "./signatures.js";
import type { Summaries, Typings } from "./typings.js";

export function namespaceItems({ body }: TsModuleDeclaration): ModuleItem[] {
  return body?.type === "TsModuleBlock" ? body.body : [];
}

/** The fields of an interface whose types are literals. */
export function literalFields(declaration: TsInterfaceDeclaration): [key: string | number, value: string | number][] {
  return declaration.body.body.flatMap((field) => {
    if (field.type !== "TsPropertySignature" || !("value" in field.key)) return [];
    const type = field.typeAnnotation?.typeAnnotation;
    if (type?.type !== "TsLiteralType" || !("value" in type.literal)) return [];
    return [[field.key.value as string | number, type.literal.value as string | number]];
  });
}

export function readEnums(file: Typings, summaries: Summaries): Map<string, EnumRecord> {
  const enums = new Map<string, EnumRecord>();
  for (const item of file.items.filter((each) => each.type === "TsModuleDeclaration").flatMap(namespaceItems)) {
    if (item.type !== "ExportDeclaration" || item.declaration.type !== "TsModuleDeclaration") continue;
    const name = item.declaration.id.value;
    const record: EnumRecord = { items: [], oldNames: [] };
    enums.set(name, record);
    summaries.add(`Enum.${name}`, "", file.docOf(item));
    for (const entry of namespaceItems(item.declaration)) {
      if (entry.type !== "ExportDeclaration") continue;
      const { declaration } = entry;
      if (declaration.type === "TsInterfaceDeclaration") {
        const { Name, Value } = Object.fromEntries(literalFields(declaration));
        record.items.push([Name as string, Value as number]);
        summaries.add(`Enum.${name}`, Name as string, file.docOf(entry));
      } else if (declaration.type === "VariableDeclaration") {
        const id = declaration.declarations[0]?.id;
        if (id?.type !== "Identifier" || !("typeAnnotation" in id)) continue;
        const target = referenceName(id.typeAnnotation?.typeAnnotation);
        if (target !== undefined && target !== id.value) record.oldNames.push([id.value, target]);
      }
    }
  }
  return enums;
}
