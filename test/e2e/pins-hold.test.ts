import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { counter, paperCopy } from '../support/project.ts';

const failure = (pattern) => ({ status: 3, stderr: expect.stringMatching(pattern) });

test.each([
  'src/models/boundary.ts',
  'src/models/records.ts',
  'oracle/verdict.ts',
  'enumerators/condition.ts',
  'docs/rules.md',
])('one changed byte in %s stops audit and sweep', (file) => {
  const project = paperCopy();
  project.edit(file, 'e', '(');
  for (const words of ['audit manifests/paper.json', 'sweep manifests/paper.json --out run']) {
    expect(project.run(words)).toMatchObject(failure(`${file}: its content is not what was pinned`));
  }
  expect(existsSync(project.path('run'))).toBe(false);
});

test('a change of line endings is named as such, and pinning again accepts it', () => {
  const project = paperCopy();
  project.edit('oracle/boundary.ts', /\n/g, '\r\n');
  expect(project.run('audit manifests/paper.json')).toMatchObject(
    failure('oracle/boundary.ts: only its line endings'),
  );
  expect(project.run('pin manifests/paper.json').status).toBe(0);
  expect(project.run('sweep manifests/paper.json').status).toBe(0);
});

test('a missing file, a missing pin and a wrong SHA-256 all fail', () => {
  const project = counter({
    'model.ts': "export * from './inner.ts';",
    'inner.ts': 'export const initial = () => ({ sum: 0 }), step = () => {};',
  });
  const manifest = project.json('manifest.json');
  const auditWith = (pins) => (
    project.write('manifest.json', { ...manifest, pins: { ...manifest.pins, ...pins } }),
    project.run('audit manifest.json')
  );
  expect(auditWith({}).status).toBe(0);
  expect(auditWith({ 'inner.ts': undefined })).toMatchObject(
    failure('imports "./inner.ts", which is not pinned'),
  );
  expect(auditWith({ 'oracle.ts': undefined })).toMatchObject(failure('oracle.ts is not pinned'));
  expect(auditWith({ 'inner.ts': { ...manifest.pins['inner.ts'], sha256: '0'.repeat(64) } })).toMatchObject(
    failure('inner.ts'),
  );
  rmSync(project.path('inner.ts'));
  expect(auditWith({})).toMatchObject(failure('inner.ts: no such file'));
});

test('an imported package is pinned by its version', () => {
  const project = counter();
  project.write('node_modules/plus/package.json', { name: 'plus', version: '1.0.0' });
  project.write('node_modules/plus/index.js', 'exports.plus = (a, b) => a + b;');
  project.write(
    'model.ts',
    "import { plus } from 'plus'; export const initial = () => ({ sum: 0 }), step = (s, e) => ({ sum: plus(s.sum, e.add) });",
  );
  project.run('pin manifest.json');
  expect(project.run('sweep manifest.json').status).toBe(0);
  project.edit('node_modules/plus/package.json', '1.0.0', '1.0.1');
  expect(project.run('sweep manifest.json')).toMatchObject(failure('plus is pinned at 1.0.0, but 1.0.1'));
});
