import { expectEqual, expectError, type Probes } from "../../selftest/probe";

const HttpService = game.GetService("HttpService");

function roundTrip(value: unknown): unknown {
  return (HttpService.JSONDecode(HttpService.JSONEncode([value])) as unknown[])[0];
}

export default identity<Probes>({
  "an empty table encodes as an array": () => expectEqual(HttpService.JSONEncode({}), "[]"),
  "invalid UTF-8 is refused": () => {
    expectError(() => HttpService.JSONEncode([string.char(0xff)]));
  },
  "a cycle is refused": () => {
    const cycle: Record<string, unknown> = {};
    cycle.inner = cycle;
    expectError(() => HttpService.JSONEncode(cycle));
  },
  "line breaks are escaped": () => expectEqual(HttpService.JSONEncode(["a\nb"]).find("\n")[0], undefined),
  "null decodes as nil": () => expectEqual(next(HttpService.JSONDecode('{"a":null}') as object)[0], undefined),
  "doubles keep every digit": () => {
    for (const value of [0.1, 1 / 3, 1_800_000_000_123, 2 ** 53 - 1, 1e-300]) expectEqual(roundTrip(value), value);
  },
  "text of any script survives": () => {
    const text = `${string.char(0, 1, 127)}"\\é日本😀`;
    expectEqual(roundTrip(text), text);
  },
});
