// A sweep calls step() itself, so it must refuse an observer whose transitions do something else.
import { expect, test } from 'vitest';
import { asModel } from '../../../src/engine/uppaal/as-model.ts';
import { readObserver } from '../../../src/engine/uppaal/observer.ts';

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const edge = (to, guard, update) =>
  `<transition><source ref="run"/><target ref="${to}"/><label kind="guard">${escape(guard)}</label>
   <label kind="assignment">${escape(update)}</label></transition>`;

function translate({
  guard = 'idx < N',
  update = 'step(), idx++',
  last = '',
  step = 'void step() { if (actions[idx] == 2) bad = true; }',
}) {
  const declarations = `const int N = 3; const int actions[N] = {0, 0, 0}; int idx; bool bad, ok;
    void clear(bool &flag) { flag = false; } ${step}`;
  const text = `<nta><declaration>${escape(declarations)}</declaration><template><name>P</name>
    <location id="run"><committed/></location><location id="done"/><init ref="run"/>
    ${edge('run', guard, update)}${edge('done', 'idx == N', last)}</template><system>system P;</system></nta>`;
  return asModel(readObserver('model.xml', text), { adapter: './adapter.ts', parameters: {}, length: 2 });
}

test.each([
  {},
  { last: 'ok = !bad' },
  { update: 'step()', step: 'void step() { bad = actions[idx] == 2; idx++; }' },
  { update: 'step(idx++)', step: 'void step(int at) { bad = actions[at] == 2; }' },
  { update: 'next()', step: 'void step() { bad = true; } void next() { step(); idx += 1; }' },
  { update: 'ok = step(), idx++', step: 'bool step() { return bad; }' },
])('%j can be swept', (parts) => expect(translate(parts)).toContain('export function step'));

const ORDER = 'do not call step() for each index in turn';

test.each([
  [{ update: 'idx++' }, ORDER],
  [{ update: 'step(), idx += 2' }, ORDER],
  [{ update: 'idx++, step()' }, ORDER],
  [{ update: 'step(), step(), idx++' }, ORDER],
  [{ update: 'step()' }, ORDER],
  [{ guard: 'idx < N - 1' }, ORDER],
  [{ guard: 'idx <= N' }, ORDER],
  [{ guard: 'idx < N && !bad' }, 'depends on bad'],
  [{ update: 'step(), idx += 1 + actions[idx]' }, 'depends on actions'],
  [{ update: 'step(), bad = false, idx++' }, 'changes bad'],
  [{ last: 'clear(bad)' }, 'changes bad'],
])('%j is refused', (parts, reason) => expect(() => translate(parts)).toThrow(reason));
