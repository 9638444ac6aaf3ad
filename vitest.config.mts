import { defineConfig } from 'vitest/config';

const shared = { setupFiles: 'test/support/throwaway-home.ts', testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    // By default a core is left idle, which on two cores doubles the time.
    maxWorkers: '100%',
    projects: [
      { test: { ...shared, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{editor,agents}/**'] } },
      { test: { ...shared, name: 'agents', include: ['test/agents/**/*.test.ts'] } },
      { test: { ...shared, name: 'editor', include: ['test/editor/**/*.test.ts'], fileParallelism: false } },
    ],
  },
});
