import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Imports point one way: each folder of src/ may use only itself and the folders listed for it.
const LOADER = ['base', 'domain', 'subjects'];
const ENGINE = [...LOADER, 'compiler', 'kernel', 'engine'];
const MAY_IMPORT = {
  base: [],
  domain: [],
  subjects: ['base', 'domain'],
  compiler: LOADER,
  kernel: [...LOADER, 'compiler'],
  engine: ENGINE,
  runs: ENGINE,
};

const forbid = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

export default defineConfig(
  { ignores: ['dist', 'results', 'bench/build'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    ignores: ['test/**', '**/*.test.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  { files: ['test/**/*.ts', '**/*.test.ts'], extends: [typescript.configs.recommended] },
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
    forbid(
      [`src/${folder}/**`],
      `^\\.\\./(?!(${[folder, ...allowed].join('|')})/)`,
      `src/${folder} may import only from: ${allowed.join(', ') || 'itself'}.`,
    ),
  ),
  forbid(['oracle/**'], 'src/', 'An oracle shares nothing with a model.'),
  forbid(['src/models/**'], 'oracle/', 'A model shares nothing with an oracle.'),
);
