import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Imports point one way. In each wing, a folder may use only those in earlier rows and its own.
const ENGINE = [
  ['domain', 'heap', 'uppaal'],
  ['environment'],
  // A suite names its subject, and a subject is loaded for its suite.
  ['loader', 'manifest', 'subject'],
  ['results'],
  ['interpreter', 'compiler'],
  ['kernel'],
  // Workers run the tasks of the methods, which in turn send work to workers.
  ['explore', 'fuzz', 'prove', 'runs', 'sweep', 'workers'],
  ['audit', 'mutation', 'replay', 'testing'],
];
const DRIVING = [['tables'], ['labels'], ['motion', 'review'], ['report', 'studies']];

const forbid = (files, regex, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
});

const layered = (wing, rows, outside) =>
  rows.map((folders, row) =>
    forbid(
      folders.map((folder) => `src/${wing}/${folder}/**`),
      `^(\\.\\./)+(${[...rows.slice(row + 1).flat(), ...outside].join('|')})/`,
      'Imports point one way: see eslint.config.js.',
    ),
  );

export default defineConfig(
  { ignores: ['dist', 'results', 'test/fixtures'] },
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
  ...layered('engine', ENGINE, ['driving', 'cli']),
  ...layered('driving', DRIVING, ['cli']),
  forbid(['src/base/**'], '^\\.\\./', 'The floor that both wings share uses neither.'),
  forbid(['src/formula/**'], '.', 'A run pins this file, and nothing that it might import.'),
  forbid(['oracle/**'], 'src/', 'An oracle shares nothing with a model.'),
  forbid(['src/models/**'], 'oracle/', 'A model shares nothing with an oracle.'),
);
