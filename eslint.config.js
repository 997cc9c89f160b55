import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Imports point one way: each folder of src/ may use only itself and the folders listed for it.
const LOADER = ['base', 'domain', 'uppaal', 'subjects'];
const ENGINE = [...LOADER, 'compiler', 'kernel', 'prover', 'engine'];
const ANNOTATIONS = [...LOADER, 'tables', 'annotations'];
const MAY_IMPORT = {
  base: [],
  domain: [],
  tables: ['base'],
  uppaal: ['base'],
  subjects: LOADER,
  compiler: LOADER,
  kernel: [...LOADER, 'compiler'],
  prover: [...LOADER, 'compiler'],
  engine: ENGINE,
  runs: ENGINE,
  mutation: [...ENGINE, 'runs'],
  annotations: ANNOTATIONS,
  motion: ANNOTATIONS,
  review: ANNOTATIONS,
  report: [...ANNOTATIONS, 'motion'],
  studies: [...ANNOTATIONS, ...ENGINE, 'runs'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'models', 'cli'];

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
      `^(\\.\\./)+(${FOLDERS.filter((other) => other !== folder && !allowed.includes(other)).join('|')})/`,
      `src/${folder} may import only from: ${allowed.join(', ') || 'itself'}.`,
    ),
  ),
  forbid(['oracle/**'], 'src/', 'An oracle shares nothing with a model.'),
  forbid(['src/models/**'], 'oracle/', 'A model shares nothing with an oracle.'),
);
