import { existsSync } from "node:fs";
import { findApiKey, introspectKey } from "../../cloud/api-key.js";
import { messageOf } from "../../core/errors.js";
import { findStudio, findStudioMcp } from "../../host/studio/locations.js";
import type { Check } from "./finding.js";

const OLDEST_NODE = "20.19";

export const checkNode: Check = () => {
  const detail = `${process.versions.node} at ${process.execPath}`;
  const isTooOld = process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0;
  return [
    isTooOld ? { status: "fault", detail, fix: `Install Node ${OLDEST_NODE} or newer.` } : { status: "ok", detail },
  ];
};

function programCheck(path: string | undefined, fix: string): ReturnType<Check> {
  if (path === undefined) return [{ status: "note", detail: "not found", fix }];
  if (existsSync(path)) return [{ status: "ok", detail: path }];
  return [{ status: "fault", detail: `${path} does not exist`, fix: "Correct or unset the variable that names it." }];
}

export const checkStudio: Check = ({ computer }) =>
  programCheck(findStudio(computer), "Headless work needs none. STUDLINK_STUDIO_PATH names one in an unusual place.");

export const checkStudioMcp: Check = ({ computer }) =>
  programCheck(
    findStudioMcp(computer),
    "Only studio_native needs it. It comes with Studio; ROBLOX_STUDIO_MCP_PATH names it.",
  );

export const checkApiKey: Check = async ({ computer, isOffline }) => {
  const key = findApiKey(computer.env, computer.home);
  if (!key) return [{ status: "note", detail: "none in ROBLOX_API_KEY or ~/.roblox-key.txt" }];
  if (isOffline) return [{ status: "ok", detail: `found in ${key.source}, not checked with Roblox` }];
  try {
    const facts = await introspectKey(key);
    if (facts?.enabled && !facts.expired) {
      return [
        {
          status: "ok",
          detail: `${JSON.stringify(facts.name)}, for ${facts.scopes.map(({ name }) => name).join(", ")}`,
        },
      ];
    }
    const state = facts ? "has expired or is disabled" : "is not one that Roblox knows";
    return [
      {
        status: "fault",
        detail: `the key in ${key.source} ${state}`,
        fix: "Renew it under Credentials in the Creator Dashboard.",
      },
    ];
  } catch (error) {
    return [{ status: "note", detail: `found in ${key.source}, but Roblox did not answer: ${messageOf(error)}` }];
  }
};
