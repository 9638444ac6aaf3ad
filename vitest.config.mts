import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const shared = {
  setupFiles: ['test/support/fresh-modules.ts', 'test/support/throwaway-home.ts'],
  testTimeout: 180_000,
  hookTimeout: 180_000,
};

const unit = globSync('test/**/*.test.ts', { ignore: 'test/{editor,agents}/**' });
/** A mocked module stays mocked for the life of its worker, so each of these files gets a worker of its own. */
const mocking = unit.filter((path) => /\bvi\.(?:mock|doMock)\(/.test(readFileSync(path, 'utf8')));

/** The longest files start first, so that short ones fill the cores at the end. */
class EditorFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isEditor = ({ project }: TestSpecification) => Number(project.name === 'editor');
    return (await super.sort(files)).sort((a, b) => isEditor(b) - isEditor(a));
  }
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    // Tests often wait for a window or a program, and the extra worker uses that time.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: EditorFirst },
    projects: [
      { test: { ...shared, name: 'agents', include: ['test/agents/**/*.test.ts'] } },
      {
        test: {
          ...shared,
          name: 'editor',
          include: ['test/editor/**/*.test.ts'],
          // The first file to start packages and installs the extension.
          hookTimeout: 400_000,
          // The editor starts a process for each request, and its Node can keep the compiled code.
          env: { NODE_COMPILE_CACHE: resolve('.vscode-test/compile-cache') },
          // Desktop windows share one screen, and would take the focus from one another.
          ...(process.env.SKILLGAUGE_TEST_EDITOR === 'desktop' && { fileParallelism: false }),
        },
      },
      {
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{editor,agents}/**', ...mocking],
          isolate: false,
        },
      },
      { test: { ...shared, name: 'unit-mocked', include: mocking } },
    ],
  },
});
