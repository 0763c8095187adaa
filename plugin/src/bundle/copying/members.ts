import { childrenOf, placeRoots } from "../addresses/children";

const ReflectionService = game.GetService("ReflectionService");
const Workspace = game.GetService("Workspace");

/** Studio has a hundred more, which come and go and hold its own state. */
const PLACE_SERVICES = new Set<string>([
  "Chat",
  "HttpService",
  "Lighting",
  "LocalizationService",
  "MaterialService",
  "Players",
  "ProximityPromptService",
  "ReplicatedFirst",
  "ReplicatedStorage",
  "ServerScriptService",
  "ServerStorage",
  "SoundService",
  "StarterGui",
  "StarterPack",
  "StarterPlayer",
  "Teams",
  "TestService",
  "TextChatService",
  "VoiceChatService",
  "Workspace",
] satisfies (keyof Services)[]);

const fixedClasses = new Map<string, boolean>();

/** Services, Terrain and their like cannot be created or serialized, so they are copied property by property. */
export function isFixed(instance: Instance): boolean {
  const className = instance.ClassName;
  let fixed = fixedClasses.get(className);
  if (fixed === undefined) {
    const reflected = ReflectionService.GetClass(className) as { Permits: { New?: unknown } } | undefined;
    // Of a class that is hidden from us, serializing keeps the most, unless it is a service.
    fixed = reflected === undefined ? instance.Parent === game : reflected.Permits.New === undefined;
    fixedClasses.set(className, fixed);
  }
  return fixed;
}

/** Makes those of these classes that are services which a copy holds, if they do not exist yet. */
export function makeServices(classNames: string[]): void {
  for (const name of classNames) if (PLACE_SERVICES.has(name)) game.GetService(name as "Workspace");
}

function isOtherService(root: Instance): boolean {
  return isFixed(root) && !PLACE_SERVICES.has(root.ClassName);
}

/** What someone has put into a service that a copy of the whole place leaves out. */
export function contentOfOtherServices(): Instance[] {
  const content: Instance[] = [];
  for (const service of placeRoots().filter(isOtherService)) {
    for (const child of childrenOf(service)) {
      // Studio writes this one into every place.
      if (!isFixed(child) && child.Archivable && child.Name !== "InsertionHash") content.push(child);
    }
  }
  return content;
}

/** The children that a copy holds: those that a save would, less the camera that a person steers. */
export function copiedChildren(parent: Instance): Instance[] {
  if (parent === game) return placeRoots().filter((root) => root.Archivable && !isOtherService(root));
  if (parent.IsA("Players")) return [];
  const camera = Workspace.CurrentCamera;
  return childrenOf(parent).filter((child) => child.Archivable && child !== camera);
}

export function currentPropertyNames(className: string): string[] {
  type Reflected = { Name: string; Display?: { DeprecationMessage?: string } };
  const properties = (ReflectionService.GetPropertiesOfClass(className) ?? []) as Reflected[];
  return properties.mapFiltered(({ Name, Display }) => (Display?.DeprecationMessage === undefined ? Name : undefined));
}
