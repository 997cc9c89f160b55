import { isAbsolute } from 'node:path';
import { defineConfig } from 'rolldown';
import { grammars } from './peggy-plugin.js';

// A few files load much sooner than a hundred, and a small sweep is mostly start-up.
// Every file lies two folders below the package's root, as src/base/package.ts expects.
const groups = [
  {
    name: 'start',
    test: /src.(base.(?!compile-cache|package)|driving.(options|tables.write)|engine.(options|manifest.manifest|loader.sources|results.(trace-text|values)|subject.contract))/,
  },
  {
    name: 'engine',
    test: /src.engine.(?!uppaal|fuzz|mutation|audit|replay|prove|testing|workers.(worker|handler))/,
  },
].map((group, index) => ({ ...group, priority: 2 - index }));

const node = {
  input: {
    'cli/main': 'src/cli/main.ts',
    'engine/worker': 'src/engine/workers/worker.ts',
    'library/formula': 'src/formula/formula.ts',
    'library/index': 'src/index.ts',
    'library/labels': 'src/library/labels.ts',
    'library/uppaal': 'src/library/uppaal.ts',
  },
  plugins: [grammars],
  preserveEntrySignatures: 'allow-extension',
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  output: {
    dir: 'dist',
    cleanDir: true,
    chunkFileNames: 'chunks/[name].js',
    codeSplitting: { groups, includeDependenciesRecursively: false },
  },
};

const page = {
  input: 'src/driving/report/browser/page.ts',
  output: {
    file: 'dist/report/page.js',
    minify: true,
    postBanner:
      '/*! Includes D3 (ISC licence, copyright Mike Bostock) and Papa Parse (MIT licence, copyright Matthew Holt). */',
  },
};

export default defineConfig([node, page]);
