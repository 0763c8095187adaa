import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: "100%",
    // Tests run the built package as it ships, not a transformed copy.
    server: { deps: { external: [/\/dist\//] } },
  },
});
