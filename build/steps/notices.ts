import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildStep, writeOutput } from "../step.js";
import { BUNDLED_FILES_LIST } from "./bundle.js";

const OUTPUT = "dist/assets/NOTICES.md";
/** Packages whose content ships by another route than the bundler: the VM, the plugin's runtime, the API surface, the font. */
const OTHER_PACKAGES = ["luau-web", "roblox-ts", "@rbxts/types", "@fontsource/source-sans-pro"].map(
  (name) => `node_modules/${name}`,
);

const OUR_LICENSE = readFileSync("LICENSE", "utf8");

function mitLicense(copyright: string): string {
  return OUR_LICENSE.replace(/^Copyright.*$/m, copyright);
}

function section(title: string, text: string): string {
  return `## ${title}\n\n${text.trim()}\n`;
}

function packageSection(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8"));
  // A package with no licence file states its terms only in package.json.
  const copyright = `Copyright (c) ${author?.name ?? (author || `the authors of ${name}`)}`;
  const stated = license === "MIT" ? mitLicense(copyright) : `${copyright}. Licensed under ${license}.`;
  return section(`${name} ${version} (${license})`, texts.join("\n") || stated);
}

export const step: BuildStep = {
  name: "notices",
  inputs: [BUNDLED_FILES_LIST, "package-lock.json", "build/steps/notices.ts"],
  outputs: [OUTPUT],
  run(): void {
    const bundled: string[] = JSON.parse(readFileSync(BUNDLED_FILES_LIST, "utf8"));
    const folders = bundled.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
    const luau = mitLicense("Copyright (c) 2019-2025 Roblox Corporation\nCopyright (c) 1994-2019 Lua.org, PUC-Rio.");
    const sections = [...new Set([...folders, ...OTHER_PACKAGES])].map(packageSection).sort();
    writeOutput(
      OUTPUT,
      ["# Licences\n", section("Studlink (MIT)", OUR_LICENSE), section("Luau 0.711 (MIT)", luau), ...sections].join(
        "\n",
      ),
    );
  },
};
