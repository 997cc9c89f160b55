import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { grammars } from './peggy-plugin.js';

const source = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

const project = (name, include, exclude = []) => ({
  plugins: [grammars],
  resolve: { alias: { 'stepsweep/formula': source('formula/formula.ts'), stepsweep: source('index.ts') } },
  test: {
    name,
    include,
    exclude,
    isolate: false,
    setupFiles: ['test/support/clean-up.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      project('unit', ['test/**/*.test.ts', 'examples/**/*.test.ts'], ['test/system/**']),
      // These need programs that .ci/run installs.
      project('system', ['test/system/**/*.test.ts']),
    ],
  },
});
