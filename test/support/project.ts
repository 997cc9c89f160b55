// Scratch projects, and the command line as a user runs it.
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { packaged } from '../../src/base/package.ts';
import { pin } from '../../src/index.ts';

export const CLI = packaged('dist/cli/main.js');

const folders = [];

export function removeProjects() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

const wordsOf = (words) => (typeof words === 'string' ? words.split(' ') : words);

export class Project {
  dir = mkdtempSync(join(tmpdir(), 'stepsweep-test-'));

  constructor(files = {}) {
    folders.push(this.dir);
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  path(name) {
    return join(this.dir, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    const isData = typeof content === 'object' && !(content instanceof Uint8Array);
    writeFileSync(this.path(name), isData ? JSON.stringify(content, null, 2) : content);
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  json(name) {
    return JSON.parse(this.read(name));
  }

  edit(name, find, replacement) {
    const edited = this.read(name).replace(find, replacement);
    if (edited === this.read(name)) throw new Error(`${find} is not in ${name}`);
    this.write(name, edited);
  }

  run(words, { env, input } = {}) {
    const options = {
      cwd: this.dir,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      input,
      env: { ...process.env, ...env },
    };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...wordsOf(words)], options);
    return {
      status,
      stdout,
      stderr,
      get json() {
        return stdout.startsWith('{') ? JSON.parse(stdout) : undefined;
      },
    };
  }

  /** `begun` settles once the job's size has been announced, and `ended` with the exit. */
  start(words) {
    const child = spawn(process.execPath, [CLI, ...wordsOf(words)], {
      cwd: this.dir,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let stderr = '';
    const begun = new Promise((resolve) => child.stderr.on('data', (text) => resolve((stderr += text))));
    const ended = new Promise((resolve) => child.on('close', (status) => resolve({ status, stderr })));
    return { child, begun, ended };
  }
}

/** A copy of the packaged subjects and manifests, to tamper with. */
export function paperCopy() {
  const project = new Project();
  for (const path of ['enumerators', 'oracle', 'src/models', 'manifests', 'docs/rules.md']) {
    cpSync(packaged(path), project.path(path), { recursive: true });
  }
  return project;
}

export const packagedText = (path) => readFileSync(packaged(path), 'utf8');

/** A project that holds the condition model as model.ts, with one edit. */
export function faultyModel(find, replacement) {
  const project = paperCopy();
  project.edit('src/models/condition.ts', find, replacement);
  return { project, model: project.path('src/models/condition.ts') };
}

const COUNTER = {
  'events.ts': `import { choice, record, array } from 'stepsweep';
    export const events = () => record({ add: choice(0, 1, 2), flags: array(choice(false, true), 2) });`,
  'model.ts': `export const initial = () => ({ sum: 0 });
    export function step(state, event) { state.sum += event.add; }`,
  'oracle.ts': `export const expected = (history) => ({ sum: history.reduce((sum, { add }) => sum + add, 0) });`,
};

/** A tiny pinned subject that adds up its events, with some of its files or suite replaced. */
export function counter(files = {}, suite = {}) {
  const base = { name: 'sum', enumerator: 'events.ts', model: 'model.ts', oracle: 'oracle.ts', length: 3 };
  const project = new Project({
    ...COUNTER,
    ...files,
    'manifest.json': { format: 1, suites: [{ ...base, ...suite }] },
  });
  pin(project.path('manifest.json'));
  return Object.assign(project, { manifest: project.path('manifest.json') });
}

/** Only Node is needed to run the tests. CI has Python too. */
export const hasPython = spawnSync('python3', ['--version']).status === 0;

/** Three modules over the events 0, 1 and 2, pinned. */
export function modules(model, oracle, suite = {}, files = {}) {
  const events = "import { range } from 'stepsweep'; export const events = () => range(0, 2);";
  return counter({ 'events.ts': events, 'model.ts': model, 'oracle.ts': oracle, ...files }, suite);
}

/** A project with a subject.ts. `keys` is the text between the braces of defineSubject({…}), and `top` comes before that. */
export function subjectFile(keys, top = '', files = {}) {
  const imports =
    "import { advanceClock, array, choice, defineSubject, range, record, union } from 'stepsweep';";
  const project = new Project({
    'subject.ts': `${imports}\n${top}\nexport default defineSubject({ ${keys} });`,
    ...files,
  });
  return Object.assign(project, { subject: project.path('subject.ts') });
}

/** The files of a package in node_modules. */
export const packageFiles = (name, files, description = {}) => ({
  [`node_modules/${name}/package.json`]: { name, version: '1.0.0', ...description },
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`node_modules/${name}/${file}`, text])),
});
