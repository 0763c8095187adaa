import { groupBy } from "../../core/group-by.js";
import { escapeAttribute } from "../../formats/xml/text.js";
import { countOf, type TestResult } from "./results.js";

/** XML has no way to write most control characters, and CI servers refuse a report that holds one. */
function escaped(value: string | number): string {
  return escapeAttribute(String(value).replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd"));
}

function element(name: string, attributes: Record<string, string | number | undefined>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escaped(value)}"`,
  );
  return `<${name}${written.join("")}${content === "" ? "/>" : `>${content}</${name}>`}`;
}

function totalsOf(tests: TestResult[]): Record<string, string | number> {
  return {
    tests: tests.length,
    failures: countOf(tests, "failed"),
    errors: 0,
    skipped: countOf(tests, "skipped"),
    time: tests.reduce((sum, { seconds = 0 }) => sum + seconds, 0).toFixed(3),
  };
}

function caseOf({ suite, name, status, file, line, seconds = 0, message = "", trace = [] }: TestResult): string {
  const details = [message, ...trace.map((frame) => `at ${frame}`)].join("\n");
  const outcomes = {
    passed: "",
    skipped: element("skipped", { message: message || undefined }),
    failed: element("failure", { message: message.split("\n")[0] }, escaped(details)),
  };
  return element("testcase", { classname: suite, name, file, line, time: seconds.toFixed(3) }, outcomes[status]);
}

function onLines(children: string[], indent: string): string {
  return `${children.map((child) => `\n${indent}  ${child}`).join("")}\n${indent}`;
}

export function junitReport(tests: TestResult[]): string {
  const suites = [...groupBy(tests, ({ suite }) => suite)].map(([name, own]) =>
    element("testsuite", { name, ...totalsOf(own) }, onLines(own.map(caseOf), "  ")),
  );
  const report = element("testsuites", { name: "studlink", ...totalsOf(tests) }, onLines(suites, ""));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${report}\n`;
}
