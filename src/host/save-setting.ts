import { existsSync } from "node:fs";
import { writeFileSync } from "atomically";
import { applyEdits, modify, parse } from "jsonc-parser";
import { ensureDataFolder } from "./data-folder.js";
import {
  loadSettings,
  readSettingsText,
  SETTINGS_VERSION,
  type Settings,
  settingName,
  settingsPath,
  withSetting,
} from "./settings.js";

/** Changes one setting, and keeps the rest of the file as the user wrote it. */
export function saveSetting(name: string, given: unknown): Settings {
  const settings = withSetting(loadSettings(), name, given, name);
  const key = settingName(name, name);
  let text = existsSync(settingsPath()) ? readSettingsText() : "{}\n";
  // The user may have typed the name in another letter case.
  const storedKey = Object.keys(parse(text) ?? {}).findLast((field) => field.toLowerCase() === key) ?? key;
  for (const [field, value] of Object.entries({ version: SETTINGS_VERSION, [storedKey]: settings[key] })) {
    text = applyEdits(text, modify(text, [field], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  }
  ensureDataFolder();
  writeFileSync(settingsPath(), text);
  return settings;
}
