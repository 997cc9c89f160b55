// Corners of classes, exceptions and collections that the generated programs do not reach.
import { expect, test } from 'vitest';
import { compareBodies } from '../../support/generated/compare.ts';

const DECLARATIONS = `
  class Named extends Error { message = 'mine'; }
  class Leaky { constructor(to, n) { to.leak = this; this.a = 1; if (n) throw n; this.b = 2; } }
  class Other { constructor(n) { this.a = n; if (n) return { other: n }; } }
  class Kid extends Other { k = 1; constructor(n) { if (n > 1) super(0); else super(n); this.z = new.target === Kid; } }
  class St { static a = 1; static get b() { return this.a + 1; } static c() { return this.b; } }
  class St2 extends St { static a = 5; static c() { return super.c() + 1; } }
  class Arrow { n = 1; bump = (by) => (this.n += by); get ro() { return this.n++; } }
  class Pair { #n = 0; static bump(pair) { pair.#n++; } get n() { return this.#n; } }
  class Shadow extends Cell { value = 3; }
  class Stack { *[Symbol.iterator]() { yield 1; } }
  class Val { valueOf() { return 1; } }
  const mix = (Base, k) => class extends Base { get k() { return k; } #p = k; static has(o) { return #p in o; } };
  const M1 = mix(Cell, 1), M2 = mix(Cell, 2);
  function Older() { Old.call(this, 1); this.q = 1; }
  Older.prototype = Object.assign(Object.create(Old.prototype), { constructor: Older, add: 3 });
  function Tgt() { this.f = () => new.target === undefined; }
  const TGT = new Tgt(), CELL = new Cell(2), FROZEN = Object.freeze({ a: 1 });`;

test('these compile to the state that JavaScript gives', async () => {
  const results = await compareBodies(
    [
      'try { s.log.k = new Leaky(s.log, e.n); } catch (n) { s.a = n; }',
      'if (e.extra) s.log.k = new Kid(e.n);',
      's.log.k = [St.c(), St2.c(), St2.b];',
      "s.log.o ??= 0; { const a = new Arrow(), { bump } = a; bump(e.n); s.log.k = [a.ro, (e.n ? a : s.inner).ro, a[e.n ? 'ro' : 'n'], a.n]; }",
      '{ const o = e.n ? new M1() : new M2(); s.log.k = [o.k, M1.has(o), o instanceof M2]; }',
      "{ const o = new Older(); let k = ''; for (const key in o) { k += key; if (e.n) delete o.q; } s.log.k = k; }",
      "{ const o = { a: 1, toString: 2 }; let k = ''; for (const key in o) { k += key; if (e.n) delete o.toString; } s.log.k = k; }",
      '{ const o = new Shadow(); o.value = e.n; s.log.k = [o.value, o.describe()]; }',
      '{ const all = []; for (const i of [0, 1]) try { s.maybe.n; } catch (error) { all.push(error); } s.log.k = all[0] === all[1]; }',
      'try { [1].with(e.n, 0); } catch (error) { s.log.k = error instanceof Error; }',
      '{ const l = [3, 1, 2]; try { l.sort((a, b) => { if (++x > e.n) throw 1; return a - b; }); } catch {} s.log.k = l; }',
      '{ const l = [1, e.n, 2, 0].map((n, i) => ({ n, i })); l.sort((a, b) => (a.n < b.n ? -1 : 1)); s.log.k = l; }',
      "s.log.k = [10, undefined, e.n, 9, null, 'a'].sort();",
      '{ const it = s.set.values(); s.log.a = it.next(); if (e.n) s.set.delete(2); s.log.b = it.next(); s.log.c = it.next(); s.set.add(e.n); s.log.d = it.next(); }',
      '{ const it = s.map.keys(); it.next(); if (e.n) s.map.clear(); s.map.set(e.n, 1); s.log.k = [...it]; }',
      '{ const l = [1, 2, 3]; s.log.k = l.map((n) => { delete l[e.n]; return n; }); }',
      "s.log.k = [s.bytes.fill(300 + e.n), s.bytes.at(-1), s.bytes.includes(44), s.bytes.join(), s.bytes['1'], s.bytes['-0'], s.bytes[1.5], s.bytes[''] ];",
      "s.log.k = [new Float32Array([0.1, e.n, -0, undefined]), new Uint8ClampedArray([e.n + 0.5, 300, -1]), new Int16Array(s.holes), new Uint32Array([-e.n, '3', null])];",
      '{ const o = { get a() { if (e.n) throw 1; return 2; } }; try { const { a, b = x++ } = o; s.a = a; } catch { s.b = 0; } }',
      'try { s.maybe[x++] += x++; } catch { s.a = 3; }',
      'try { s.inner.f(x++); } catch { s.a = 3; }',
      'try { Cell.prototype.describe.call(e.n ? s.cell : s.old); } catch { s.a = 3; }',
      'try { try { throw e.n; } catch ({ a }) { x = 1; } finally { s.b++; } } catch { x = 5; }',
      'try { throw 1; } catch (v) { var v = 2; x = v; } s.log.k = v;',
      's.log.k = (() => { for (const i of [0, 1]) try { try { if (e.n) return i; } finally { if (e.n > 1) continue; } } finally { x++; } return 7; })();',
      "{ const r = new Refusal(e.n); r.name = 'R'; r.message = 'm'; s.log.k = [r, Object.keys(r), r.message, new Error().message, Error('a').message, new TypeError(e.n).name]; }",
      "s.log.k = [new Set('aab'), new Set([s.word, 99991]), new Map([[s.word, 1]]).get(99991)]; s.word = (s.word * 31 + e.n) | 0;",
      'for (let i = 0; i < e.n; i++) { s.b++; if (e.extra) return { ...s, a: i }; }',
      '{ const a = new Pair(), b = new Pair(); Pair.bump(e.n ? a : b); s.log.k = [a.n, b.n]; }',
      '{ const it = s.set.values(); it.next(); s.set.delete(e.n); s.log.k = it.next(); }',
      's.log.k = [new Int8Array([100 * e.n]), new Uint8Array([-e.n])];',
      "{ const o = { get a() { x++; return 1; } }, p = { get a() { s.b++; throw 2; } }; try { s.a = (e.n ? o : p).a + (e.extra ? o : p)[e.n > 1 ? 'a' : 'b']; } catch (v) { s.log.k = v; } }",
      "{ const o = { set a(v) { x += v; } }, p = { set a(v) { throw v; } }; try { [o, p, s.bag][e.n][e.extra ? 'a' : 'b'] = 3; } catch (v) { s.log.k = v; } }",
      "{ let k = ''; for (const key in s.bag = { a: 1, b: 2 }) { k += key; s.bag.c = 1; delete s.bag.b; if (e.n) s.bag.b = 1; } s.log.k = k; }",
      '{ const l = [1, 2], it = l.entries(); it.next(); if (e.n) l.pop(); s.log.a = it.next(); l.push(1, 2); s.log.b = it.next(); }',
      'l: try { if (e.n) break l; x = 1; } finally { if (e.extra) break l; s.a++; }',
      's.log.k = [new Set([-0]), new Map([[-e.n, -0]])];',
      's.cell = new Capped(e.n); s.cell.value = e.n;',
    ],
    DECLARATIONS,
  );
  expect(results).toEqual(results.map(({ body }) => ({ body, finished: 342 })));
});

test('these are compiled exactly or declined', async () => {
  const results = await compareBodies(
    [
      's.log.k = Object.keys(new Named());',
      's.log.k = TGT.f();',
      's.log.k = CELL.value;',
      's.log.k = Cell.holds(CELL);',
      '{ const o = Object.create(FROZEN); try { o.a = 2; } catch { x = 1; } s.log.k = o.a; }',
      's.log.k = Array.from(new Stack());',
      's.log.k = new Val() + 1;',
      'try { [1].with(e.n, 0); } catch (error) { s.log.k = [error instanceof RangeError, error.message]; }',
      'try { [].reduce((a) => a); } catch (error) { s.log.k = [error instanceof TypeError, error.message]; }',
      '{ const it = s.set.values(); for (const a of it) { x++; for (const b of it) s.b++; if (x < 3) s.set.add(x + 10); } }',
      '{ const it = s.set.values(); const [a] = it; s.log.k = it.next(); }',
      '{ const o = { a: 1, b: 2 }; delete o.a; o.a = 3; s.log.k = Object.keys(o); }',
    ],
    DECLARATIONS,
  );
  expect(results.filter(({ difference }) => difference)).toEqual([]);
});
