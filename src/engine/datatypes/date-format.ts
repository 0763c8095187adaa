const TOKEN = /\[([^\]]*)\]|LTS|LT|L{1,4}|l{1,4}|YYYY|YY|M{1,4}|DDDD|DDD|DD?|d{1,4}|HH?|hh?|mm?|ss?|S{1,3}|[AaQXx]/g;
const DAY_MS = 86_400_000;

const COMPOSITES: Record<string, Intl.DateTimeFormatOptions> = {
  LT: { timeStyle: "short" },
  LTS: { timeStyle: "medium" },
  L: { year: "numeric", month: "2-digit", day: "2-digit" },
  l: { year: "numeric", month: "numeric", day: "numeric" },
  LL: { dateStyle: "long" },
  ll: { dateStyle: "medium" },
  MMM: { month: "short" },
  MMMM: { month: "long" },
  ddd: { weekday: "short" },
  dddd: { weekday: "long" },
};
const EXPANSIONS: Record<string, string> = { LLL: "LL LT", lll: "ll LT", LLLL: "dddd, LL LT", llll: "ddd, ll LT" };

function numberFor(token: string, date: Date): number {
  const dayOfYear = Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / DAY_MS) + 1;
  const numbers: Record<string, number> = {
    Y: date.getUTCFullYear() % 10 ** token.length,
    Q: Math.floor(date.getUTCMonth() / 3) + 1,
    M: date.getUTCMonth() + 1,
    D: token.length > 2 ? dayOfYear : date.getUTCDate(),
    d: date.getUTCDay(),
    H: date.getUTCHours(),
    h: date.getUTCHours() % 12 || 12,
    m: date.getUTCMinutes(),
    s: date.getUTCSeconds(),
    S: Math.floor(date.getUTCMilliseconds() / 10 ** (3 - token.length)),
    X: Math.floor(date.getTime() / 1000),
    x: date.getTime(),
  };
  return numbers[token[0]];
}

/** The tokens of `DateTime:FormatUniversalTime`. Names and orders come from the locale data of Node. */
export function formatDate(milliseconds: number, format: string, locale: string): string {
  const date = new Date(milliseconds);
  const localized = (options: Intl.DateTimeFormatOptions): string =>
    date.toLocaleString(locale, { ...options, timeZone: "UTC" }).replaceAll("\u202f", " ");
  return format.replace(TOKEN, (token, literal: string | undefined) => {
    if (literal !== undefined) return literal;
    if (token in EXPANSIONS) return formatDate(milliseconds, EXPANSIONS[token], locale);
    if (token in COMPOSITES) return localized(COMPOSITES[token]);
    if (token === "dd") return localized(COMPOSITES.ddd).slice(0, 2);
    const half = date.getUTCHours() < 12 ? "AM" : "PM";
    if (token === "A" || token === "a") return token === "A" ? half : half.toLowerCase();
    const width = token.startsWith("DDD") ? (token.length - 3) * 3 : token.length;
    return String(numberFor(token, date)).padStart(width, "0");
  });
}
