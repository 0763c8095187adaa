import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { newUser } from "../support/programs.js";
import { pixelsOf } from "./support.js";

test("over MCP a picture comes with complete text and no structured part", async () => {
  const { client } = await (await newUser()).mcp(["--headless"]);
  const { content, structuredContent } = await client.callTool({
    name: "viewport_screenshot",
    arguments: { size: "64x36" },
  });
  expect(structuredContent).toBeUndefined();
  expect(content).toMatchObject([
    { type: "text", text: expect.stringContaining("software picture") },
    { type: "image", mimeType: "image/png" },
  ]);
});

test("in a shell with no path, the picture goes to a file that is named", async () => {
  const user = await newUser();
  const env = { TMPDIR: user.home, TEMP: user.home };
  const { stdout } = await user.run(["viewport", "screenshot", "--headless", "--size", "64x36", "--view", "top"], {
    env,
  });
  expect(pixelsOf({ data: readFileSync(/^wrote (.*)$/m.exec(stdout)?.[1] ?? stdout, "base64") }).width).toBe(64);
});
