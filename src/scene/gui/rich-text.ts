const TAG_NAMES = "b|i|u|s|br|font|stroke|mark|uppercase|uc|smallcaps|sc";
const MARKUP = new RegExp(`<!--.*?-->|<(/?)(${TAG_NAMES})(?:\\s[^<>]*?)?(/?)>|&(\\w+);|<`, "gis");
const ESCAPES = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }));

/** The text without its tags. Markup that is not well formed stays as it was typed, as Roblox shows it. */
export function stripRichText(source: string): string {
  const open: string[] = [];
  let isBroken = false;
  const text = source.replace(MARKUP, (match, closes?: string, tag?: string, isEmpty?: string, entity?: string) => {
    if (entity !== undefined) return ESCAPES.get(entity) ?? match;
    const name = tag?.toLowerCase();
    if (name === "br") return "\n";
    if (name === undefined) isBroken ||= match === "<";
    else if (closes) isBroken ||= open.pop() !== name;
    else if (!isEmpty) open.push(name);
    return "";
  });
  return isBroken || open.length > 0 ? source : text;
}
