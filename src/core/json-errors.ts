import { type ParseError, printParseErrorCode } from "jsonc-parser";

/** The parser's code, in words. */
export function describeJsonError({ error }: ParseError): string {
  const words = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  // Most often a Windows path.
  return words === "invalid escape character" ? `${words}; write each backslash twice` : words;
}
