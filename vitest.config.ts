import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Node itself loads the built package, as it would for a user.
    server: { deps: { external: [/\/pkg\//] } },
  },
});
