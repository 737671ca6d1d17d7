import { defineConfig } from "vitest/config";

// The limit only ends a test that hangs. Speed is measured in the benchmarks.
export default defineConfig({ test: { testTimeout: 60_000, pool: "threads", maxWorkers: "100%" } });
