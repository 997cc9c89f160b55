// Counters that are each kept in one place where JavaScript can keep state, and show nowhere else.

/** Counts in marks: `has` says whether item `i` is marked, and `add` marks it. */
const unary = (has, add) => `let i = 0; while (${has}) i++; ${add}; return i + 1;`;

const LETTERS = "['a', 'b', 'c', 'd', 'e', 'f']";

/** Rows of a name, an expression that makes `s`, statements that count on in `s` and return the count, and any code for the module. */
export const IN_A_VALUE = [
  // What Node 22 to 26 added
  [
    "a WeakMap's getOrInsert",
    '{ map: new WeakMap(), keys: [{}, {}, {}, {}, {}, {}] }',
    unary('s.map.has(s.keys[i])', 's.map.getOrInsert(s.keys[i], 0)'),
  ],
  [
    "a WeakMap's getOrInsertComputed",
    '{ map: new WeakMap(), key: {} }',
    'return ++s.map.getOrInsertComputed(s.key, () => ({ n: 0 })).n;',
  ],
  [
    'a date of Temporal',
    '{ on: new Temporal.PlainDate(2020, 1, 1) }',
    'return (s.on = s.on.add({ days: 1 })).day - 1;',
  ],
  [
    'a duration of Temporal',
    '{ d: new Temporal.Duration() }',
    'return (s.d = s.d.add({ nanoseconds: 1 })).nanoseconds;',
  ],
  [
    'the unit in which a duration of Temporal is kept',
    '{ d: Temporal.Duration.from({ milliseconds: 9000 }) }',
    'return (s.d = s.d.with({ seconds: s.d.seconds + 1, milliseconds: s.d.milliseconds - 1000 })).seconds;',
  ],
  ['an iterator helper', '[1, 2, 3, 4, 5, 6].values().map((n) => n)', 'return s.next().value;'],
  [
    'a wrapped iterator',
    'Iterator.from({ n: 0, next() { return { value: ++this.n }; } })',
    'return s.next().value;',
  ],
  ['a Float16Array', 'new Float16Array(1)', 'return ++s[0];'],
  [
    'a DisposableStack',
    '{ stack: new DisposableStack() }',
    's.stack.dispose(); s.stack = new DisposableStack(); const n = log.splice(0).length + 1; for (let i = 0; i < n; i++) s.stack.defer(() => log.push(0)); return n;',
    'const log = [];',
  ],
  [
    'a symbol key of Object.groupBy',
    '{ groups: {} }',
    "const key = Symbol.for('n'); return (s.groups = Object.groupBy([...(s.groups[key] ?? []), 0], () => key))[key].length;",
  ],
  [
    'a variable that using releases',
    '{ n: 0 }',
    '{ using held = { [Symbol.dispose]: () => s.n++ }; } return s.n;',
  ],
  // Closures
  ['a let of a closure', '(() => { let n = 0; return () => ++n; })()', 'return s();'],
  ['a var of a closure', '(function () { return () => (n = (n ?? 0) + 1); var n; })()', 'return s();'],
  ['a parameter', '((n) => () => ++n)(0)', 'return s();'],
  ['a destructured parameter', '(({ a: [n] }) => () => ++n)({ a: [0] })', 'return s();'],
  ['a parameter that a default value captures', '((n, next = () => ++n) => next)(0)', 'return s();'],
  [
    'a parameter that a var of the body shadows',
    '(function (n, next = () => ++n) { var n = 7; return next; })(0)',
    'return s();',
  ],
  ['a catch variable', '(() => { try { throw 0; } catch (n) { return () => ++n; } })()', 'return s();'],
  ['a loop variable', '(() => { for (let n = 0; ; ) return () => ++n; })()', 'return s();'],
  ['a variable of a for-of loop', '(() => { for (let n of [0]) return () => ++n; })()', 'return s();'],
  [
    'a variable of a switch',
    '(() => { switch (0) { case 0: let n = 0; return next; function next() { return ++n; } } })()',
    'return s();',
  ],
  [
    'a variable that is assigned by destructuring',
    '(() => { let n = 0; return () => ([n] = [n + 1])[0]; })()',
    'return s();',
  ],
  [
    'a variable that a for-of loop assigns',
    '(() => { let n = 0; return () => { for (n of [n + 1]); return n; }; })()',
    'return s();',
  ],
  [
    'a variable that two closures share',
    '(() => { let n = 0; return [() => n, (to) => (n = to)]; })()',
    'return s[1](s[0]() + 1);',
  ],
  [
    'a variable that only an inner closure names',
    '(() => { let n = 0; return () => () => ++n; })()',
    'return s()();',
  ],
  [
    'a variable of a function that only another calls',
    '(() => { let n = 0; function next() { return ++n; } return () => next(); })()',
    'return s();',
  ],
  [
    'a reassigned function declaration',
    '(() => { function n() {} n = 0; return () => ++n; })()',
    'return s();',
  ],
  [
    'a variable of a method with a computed name',
    "((key, n) => ({ [key]: () => 0, [key + 1]() { return ++n; } }))('k', 0)",
    'return s.k1();',
  ],
  [
    'a variable of a method that uses super',
    '((n) => ({ next() { super.toString(); return ++n; } }))(0)',
    'return s.next();',
  ],
  ['a variable of a class', '((n) => new (class { next() { return ++n; } })())(0)', 'return s.next();'],
  ['a variable of a field initializer', '((n) => class { count = ++n; })(0)', 'return new s().count;'],
  [
    'a variable of a method that left its class',
    '((n) => class { static next() { return ++n; } }.next)(0)',
    'return s();',
  ],
  ['the this of an arrow function', '(function () { return () => ++this.n; }).call({ n: 0 })', 'return s();'],
  [
    'the home object of an arrow function',
    '({ __proto__: { n: 0, up() { return ++this.n; } }, make() { return () => super.up(); } }).make()',
    'return s();',
  ],
  [
    'new.target',
    'Reflect.construct(function () { return () => ++new.target.n; }, [], Object.assign(function () {}, { n: 0 }))',
    'return s();',
  ],
  ['captured arguments', '(function () { return () => ++arguments[0]; })(0)', 'return s();'],
  ['an arguments object', '(function () { return arguments; })(0)', 'return ++s[0];'],
  ['the length of an arguments object', '(function () { return arguments; })()', 'return ++s.length;'],
  [
    'which function is held',
    '{ f: one }',
    'const [n, f] = s.f(); s.f = f; return n;',
    'const five = () => [5, one], four = () => [4, five], three = () => [3, four], two = () => [2, three], one = () => [1, two];',
  ],
  [
    'which method of one literal is held',
    '{ f: make().a }',
    'const n = s.f(); s.f = Object.values(make())[n]; return n;',
    'const make = () => ({ a() { return 1; }, b() { return 2; }, c() { return 3; }, d() { return 4; }, e() { return 5; }, f() { return 6; } });',
  ],
  [
    'which method of one class is held',
    '{ f: make().a }',
    `const n = s.f(); s.f = make()[${LETTERS}[n]]; return n;`,
    'const make = () => new (class { a() { return 1; } b() { return 2; } c() { return 3; } d() { return 4; } e() { return 5; } f() { return 6; } })();',
  ],
  [
    'which built-in function is held',
    '{ f: Math.abs }',
    'const all = [Math.abs, Math.sin, Math.cos, Math.tan, Math.min, Math.max], n = all.indexOf(s.f) + 1; s.f = all[n]; return n;',
  ],
  [
    'which closure shares a variable',
    '[0, 1, 2, 3, 4, 5].map(() => cell())',
    `s[0](true); const n = s.slice(1).filter((each) => each()).length + 1; s[0](false); s[n] = s[0]('twin'); return n;`,
    "function cell() { let on = false; const make = () => (to) => (to === 'twin' ? make() : (on = to ?? on)); return make(); }",
  ],
  [
    'a bound argument',
    '{ f: same.bind(null, 0) }',
    'const n = s.f() + 1; s.f = same.bind(null, n); return n;',
    'const same = (n) => n;',
  ],
  ['a bound this', '(function () { return ++this.n; }).bind({ n: 0 })', 'return s();'],
  ['a bound built-in method', 'Array.prototype.push.bind([])', 'return s(0);'],
  [
    'a function that is bound indirectly',
    'Reflect.apply(Function.prototype.bind, Array.prototype.push, [[]])',
    'return s(0);',
  ],

  // Classes, functions and prototypes
  ['a private field', 'new (class { #n = 0; next() { return ++this.#n; } })()', 'return s.next();'],
  [
    'a private field of a base class',
    'new (class extends (class { #n = 0; next() { return ++this.#n; } }) { #n = 0; })()',
    'return s.next();',
  ],
  [
    'a private field of a frozen object',
    'Object.freeze(new (class { #n = 0; next() { return ++this.#n; } })())',
    'return s.next();',
  ],
  [
    'a private field of a Map',
    'new (class extends Map { #n = 0; next() { return ++this.#n; } })()',
    'return s.next();',
  ],
  [
    'a static private field',
    'class { static #n = 0; static next() { return ++this.#n; } }',
    'return s.next();',
  ],
  [
    'a private field that is stamped on a plain object',
    'new Stamp({})',
    'return Stamp.next(s);',
    'class Stamp extends (class { constructor(o) { return o; } }) { #n = 0; static next(o) { return ++o.#n; } }',
  ],
  [
    'which objects have a private field',
    '[{}, {}, {}, {}, {}, {}]',
    unary('Stamp.has(s[i])', 'new Stamp(s[i])'),
    'class Stamp extends (class { constructor(o) { return o; } }) { #n; static has(o) { return #n in o; } }',
  ],
  [
    'which objects have a private method',
    '[{}, {}, {}, {}, {}, {}]',
    unary('Stamp.has(s[i])', 'new Stamp(s[i])'),
    'class Stamp extends (class { constructor(o) { return o; } }) { #m() {} static has(o) { return #m in o; } }',
  ],
  ['a property of a function', '() => {}', 'return (s.n = (s.n ?? 0) + 1);'],
  [
    'a symbol-keyed property of a function',
    '() => {}',
    "const k = Symbol.for('n'); return (s[k] = (s[k] ?? 0) + 1);",
  ],
  [
    'the name of a function',
    '() => {}',
    "return Object.defineProperty(s, 'name', { value: (Number(s.name) || 0) + 1 }).name;",
  ],
  [
    'the length of a function',
    '() => {}',
    "return Object.defineProperty(s, 'length', { value: s.length + 1 }).length;",
  ],
  [
    'the prototype property of a function',
    'function () {}',
    'return (s.prototype.n = (s.prototype.n ?? 0) + 1);',
  ],
  [
    'a number in place of the prototype of a function',
    'function () {}',
    'return (s.prototype = (Number(s.prototype) || 0) + 1);',
  ],
  [
    'a property of a class prototype',
    'new (class {})()',
    'return (Object.getPrototypeOf(s).n = (s.n ?? 0) + 1);',
  ],
  ['a property of a method', 'new (class { m() {} })()', 'return (s.m.n = (s.m.n ?? 0) + 1);'],
  ['an inherited property', 'Object.create({ n: 0 })', 'return ++Object.getPrototypeOf(s).n;'],
  [
    'the length of a prototype chain',
    '{}',
    'Object.setPrototypeOf(s, Object.create(Object.getPrototypeOf(s))); let n = -1; for (let o = s; (o = Object.getPrototypeOf(o)); ) n++; return n;',
  ],
  ['the prototype of an array', '[]', 's.__proto__ = { n: (s.n ?? 0) + 1 }; return s.n;'],
  [
    'a prototype whose constructor is not a class of the subject',
    'Object.create(Object.create({ constructor: Object, n: 0 }))',
    'return ++s.__proto__.__proto__.n;',
  ],
  [
    'the prototype of a bound function',
    '(() => { const F = function () {}.bind(); F.prototype = { constructor: F, n: 0 }; return Object.create(F.prototype); })()',
    'return ++s.__proto__.n;',
  ],
  ['a getter', '((n) => ({ get next() { return ++n; } }))(0)', 'return s.next;'],
  [
    'a setter',
    "((n) => Object.defineProperty({}, 'next', { set(box) { box.n = ++n; } }))(0)",
    'const box = {}; s.next = box; return box.n;',
  ],
  [
    'a getter of an element',
    '((n) => Object.defineProperty([], 0, { get: () => ++n, enumerable: true }))(0)',
    'return s[0];',
  ],
  [
    'a getter from __defineGetter__',
    "((n, o) => (o.__defineGetter__('next', () => ++n), o))(0, {})",
    'return s.next;',
  ],

  // Properties
  [
    'the order of properties',
    '{ a: 0, b: 0, c: 0, d: 0, e: 0, f: 0 }',
    `const [k] = Object.keys(s); delete s[k]; s[k] = 0; return ${LETTERS}.indexOf(k) + 1;`,
  ],
  [
    'the name of a property',
    '{ k0: 0 }',
    "const [k] = Object.keys(s), n = Number(k[1]) + 1; delete s[k]; s['k' + n] = 0; return n;",
  ],
  ['properties that are undefined', '{}', unary('i in s', 's[i] = undefined')],
  ['an object with no prototype', 'Object.create(null)', 'return (s.n = (s.n ?? 0) + 1);'],
  ['an own property named __proto__', `JSON.parse('{"__proto__":0}')`, "return ++s['__proto__'];"],
  ['a symbol key', '{}', 'return (s[KEY] = (s[KEY] ?? 0) + 1);', 'const KEY = Symbol();'],
  [
    'a symbol key that Reflect writes',
    '{}',
    'Reflect.set(s, KEY, (s[KEY] ?? 0) + 1); return s[KEY];',
    'const KEY = Symbol();',
  ],
  [
    'a symbol key that Object.fromEntries writes',
    '{ o: {} }',
    's.o = Object.fromEntries([[KEY, (s.o[KEY] ?? 0) + 1]]); return s.o[KEY];',
    'const KEY = Symbol();',
  ],
  [
    'a symbol key that is spread from a descriptor',
    '{ o: {} }',
    's.o = { ...Object.defineProperty({}, KEY, { value: (s.o[KEY] ?? 0) + 1, enumerable: true }) }; return s.o[KEY];',
    'const KEY = Symbol();',
  ],
  [
    'the description of a symbol',
    "{ k: Symbol('0') }",
    's.k = Symbol(Number(s.k.description) + 1); return Number(s.k.description);',
  ],
  [
    'which symbols are the same',
    '[0, 1, 2, 3, 4, 5].map(() => Symbol())',
    unary('s[i + 1] === s[0]', 's[i + 1] = s[0]'),
  ],
  [
    'which symbols have a description',
    '[0, 1, 2, 3, 4, 5].map(() => Symbol())',
    unary("s[i].description === ''", "s[i] = Symbol('')"),
  ],
  [
    'a property that is not enumerable',
    "Object.defineProperty({}, 'n', { value: 0, writable: true })",
    'return ++s.n;',
  ],
  [
    'which properties are enumerable',
    '{ 0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 }',
    unary('!s.propertyIsEnumerable(i)', 'Object.defineProperty(s, i, { enumerable: false })'),
  ],
  [
    'which properties are writable',
    '{ 0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0 }',
    unary(
      '!Object.getOwnPropertyDescriptor(s, i).writable',
      'Reflect.defineProperty(s, i, { writable: false })',
    ),
  ],
  [
    'which elements are configurable',
    '[0, 0, 0, 0, 0, 0]',
    unary(
      '!Object.getOwnPropertyDescriptor(s, i).configurable',
      'Object.defineProperties(s, { [i]: { configurable: false } })',
    ),
  ],
  [
    'which arrays have a length that is writable',
    '[[], [], [], [], [], []]',
    unary(
      "!Object.getOwnPropertyDescriptor(s[i], 'length').writable",
      "Object.defineProperty(s[i], 'length', { writable: false })",
    ),
  ],
  [
    'which objects are frozen',
    '[0, 1, 2, 3, 4, 5].map(() => ({ a: 0 }))',
    unary('Object.isFrozen(s[i])', 'Object.freeze(s[i])'),
  ],
  [
    'which sealed objects are frozen',
    '[0, 1, 2, 3, 4, 5].map(() => Object.seal({ a: 0 }))',
    unary('Object.isFrozen(s[i])', 'Object.freeze(s[i])'),
  ],
  [
    'which objects are extensible',
    '[{}, {}, {}, {}, {}, {}]',
    unary('!Object.isExtensible(s[i])', 'Object.preventExtensions(s[i])'),
  ],
  ['which objects are the same', '[{}, {}, {}, {}, {}, {}]', unary('s[i + 1] === s[0]', 's[i + 1] = s[0]')],
  [
    'where a ring is entered',
    '((ring) => ({ first: ring[0], at: ring[0] }))([{}, {}, {}, {}, {}, {}].map((o, i, all) => Object.assign(o, { next: all[(i + 1) % 6] })))',
    's.at = s.at.next; let n = 0; for (let o = s.first; o !== s.at; o = o.next) n++; return n;',
  ],

  // Arrays
  ['the length of an empty array', '[]', 'return ++s.length;'],
  ['the holes of an array', 'new Array(6)', unary('i in s', 's[i] = undefined')],
  ['a named property of an array', '[]', 'return (s.n = (s.n ?? 0) + 1);'],
  ['a negative index', '[]', 'return (s[-1] = (s[-1] ?? 0) + 1);'],
  [
    'a property of an array that Object.assign writes',
    '[]',
    'return Object.assign(s, { n: (s.n ?? 0) + 1 }).n;',
  ],
  ['a property of an array that Reflect writes', '[]', "Reflect.set(s, 'n', (s.n ?? 0) + 1); return s.n;"],
  ['a field of a subclass of Array', 'new (class extends Array { n = 0; })()', 'return ++s.n;'],
  [
    'a property of an array that super writes',
    'new (class extends Array { next() { super.n = (this.n ?? 0) + 1; return this.n; } })()',
    'return s.next();',
  ],
  [
    'the input of a match',
    "{ m: /^/.exec('') }",
    "s.m = /^/.exec(s.m.input + 'x'); return s.m.input.length;",
  ],

  // Primitives
  ['the signs of zeros', '[0, 0, 0, 0, 0, 0]', unary('Object.is(s[i], -0)', 's[i] = -0')],
  [
    'which of the empty values is held',
    '{ v: undefined }',
    "const all = [undefined, null, false, 0, '', NaN], n = all.findIndex((v) => Object.is(v, s.v)) + 1; s.v = all[n]; return n;",
  ],
  ['the last bits of a fraction', '{ x: 1 }', 'return ((s.x += Number.EPSILON) - 1) / Number.EPSILON;'],
  ['the high bits of an integer', '{ x: 0 }', 'return (s.x += 2 ** 29) / 2 ** 29;'],
  ['the high bits of a bigint', '{ x: 0n }', 'return Number((s.x += 1n << 200n) >> 200n);'],
  ['the null characters of a string', "{ t: '' }", "return (s.t += '\\0').length;"],
  [
    'a lone surrogate',
    "{ t: '\\ud800' }",
    's.t = String.fromCharCode(s.t.charCodeAt(0) + 1); return s.t.charCodeAt(0) - 0xd800;',
  ],
  ['a boxed number', '{ b: Object(0) }', 'return +(s.b = Object(s.b + 1));'],
  ['a boxed bigint', '{ b: Object(0n) }', 'return Number((s.b = Object(s.b + 1n)));'],
  [
    'a boxed number whose valueOf hides it',
    '{ b: new Box(0) }',
    'const n = Number.prototype.valueOf.call(s.b) + 1; s.b = new Box(n); return n;',
    'class Box extends Number { valueOf() { return 0; } }',
  ],

  // Collections
  ['a value of a Map', "new Map([['n', 0]])", "return s.set('n', s.get('n') + 1).get('n');"],
  ['a key of a Map', 'new Map([[{ n: 0 }, 0]])', 'return ++[...s.keys()][0].n;'],
  [
    'the order of a Map',
    'new Map([1, 2, 3, 4, 5, 6].map((k) => [k, 0]))',
    'const [k] = s.keys(); s.delete(k); s.set(k, 0); return k;',
  ],
  ['the size of a Set', 'new Set()', 'return s.add({}).size;'],
  ['the order of a Set', 'new Set([1, 2, 3, 4, 5, 6])', 'const [k] = s; s.delete(k); s.add(k); return k;'],
  ['a property of a Map', 'new Map()', 'return (s.n = (s.n ?? 0) + 1);'],
  [
    'a Set that has lost its prototype',
    'Object.setPrototypeOf(new Set(), null)',
    'Set.prototype.add.call(s, {}); return [...Set.prototype.values.call(s)].length;',
  ],
  [
    'a WeakMap',
    '{ map: new WeakMap(), key: {} }',
    'return s.map.set(s.key, (s.map.get(s.key) ?? 0) + 1).get(s.key);',
  ],
  [
    'a WeakMap of the module',
    '{}',
    'return COUNTS.set(s, (COUNTS.get(s) ?? 0) + 1).get(s);',
    'const COUNTS = new WeakMap();',
  ],
  [
    'a WeakMap whose key is in another',
    '((a, b) => ({ a, inner: new WeakMap([[b, 0]]), outer: new WeakMap([[a, b]]) }))({}, {})',
    'const b = s.outer.get(s.a); return s.inner.set(b, s.inner.get(b) + 1).get(b);',
  ],
  [
    'a WeakMap whose key is a built-in',
    'new WeakMap()',
    'return s.set(Math, (s.get(Math) ?? 0) + 1).get(Math);',
  ],
  [
    'a WeakMap whose key is a well-known symbol',
    'new WeakMap()',
    'const k = Symbol.iterator; return s.set(k, (s.get(k) ?? 0) + 1).get(k);',
  ],
  [
    'a WeakMap whose key is the prototype of a function',
    '{ map: new WeakMap(), f: function () {} }',
    'const k = s.f.prototype; return s.map.set(k, (s.map.get(k) ?? 0) + 1).get(k);',
  ],
  [
    'a WeakMap whose key is a template',
    'new WeakMap()',
    'const k = ((texts) => texts)`n`; return s.set(k, (s.get(k) ?? 0) + 1).get(k);',
  ],
  [
    'a WeakMap that is reached through globalThis',
    'new globalThis.WeakMap()',
    'return s.set(s, (s.get(s) ?? 0) + 1).get(s);',
  ],
  [
    'a WeakSet',
    '{ set: new WeakSet(), keys: [{}, {}, {}, {}, {}, {}] }',
    unary('s.set.has(s.keys[i])', 's.set.add(s.keys[i])'),
  ],
  [
    'a WeakRef',
    // The target must stay alive, in a place that is no part of any state.
    '((o) => ((Reflect.has.kept ??= []).push(o), new WeakRef(o)))({ n: 0 })',
    'return ++s.deref().n;',
  ],
  [
    'a FinalizationRegistry',
    '((r, keys) => (keys.forEach((k) => r.register(r, 0, k)), { r, keys }))(new FinalizationRegistry(() => {}), [{}, {}, {}, {}, {}, {}])',
    'return s.keys.findIndex((k) => s.r.unregister(k)) + 1;',
  ],

  // Bytes
  ['a typed array', 'new Float64Array(1)', 'return ++s[0];'],
  ['a property of a typed array', 'new Uint8Array(1)', 'return (s.n = (s.n ?? 0) + 1);'],
  ['bytes outside a view', 'new Uint8Array(8).subarray(0, 1)', 'return ++new Uint8Array(s.buffer)[7];'],
  [
    'the offset of a view',
    '{ v: new Uint8Array(8).subarray(0, 1) }',
    'return (s.v = new Uint8Array(s.v.buffer, s.v.byteOffset + 1, 1)).byteOffset;',
  ],
  [
    'the type of a view',
    '{ v: new Int8Array(8) }',
    'const all = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array], n = all.indexOf(s.v.constructor) + 1; s.v = new all[n](s.v.buffer); return n;',
  ],
  [
    'a DataView',
    'new DataView(new ArrayBuffer(1))',
    's.setUint8(0, s.getUint8(0) + 1); return s.getUint8(0);',
  ],
  ['a Buffer', 'Buffer.alloc(1)', 'return ++s[0];'],
  ['a pooled Buffer', 'Buffer.from([0])', 'return ++s[0];'],
  ['an ArrayBuffer', 'new ArrayBuffer(1)', 'return ++new Uint8Array(s)[0];'],
  [
    'the size of an ArrayBuffer',
    'new ArrayBuffer(0, { maxByteLength: 8 })',
    's.resize(s.byteLength + 1); return s.byteLength;',
  ],
  ['a SharedArrayBuffer', 'new SharedArrayBuffer(4)', 'return Atomics.add(new Int32Array(s), 0, 1) + 1;'],
  ['WebAssembly memory', 'new WebAssembly.Memory({ initial: 1 })', 'return ++new Uint8Array(s.buffer)[0];'],
  ['a WebAssembly global', "new WebAssembly.Global({ value: 'i32', mutable: true })", 'return ++s.value;'],

  // Suspended code
  ['a generator', '(function* () { for (let n = 1; ; n++) yield n; })()', 'return s.next().value;'],
  [
    'the place in a generator',
    '(function* () { yield 1; yield 2; yield 3; yield 4; yield 5; })()',
    'return s.next().value;',
  ],
  [
    'an async generator',
    '(async function* () { for (let n = 1; ; n++) yield n; })()',
    'return (await s.next()).value;',
  ],
  ['an array iterator', '[1, 2, 3, 4, 5].values()', 'return s.next().value;'],
  ['a Set iterator', 'new Set([1, 2, 3, 4, 5]).values()', 'return s.next().value;'],
  ['a string iterator', "'12345'[Symbol.iterator]()", 'return Number(s.next().value);'],
  ['an iterator of matches', "'12345'.matchAll(/./g)", 'return Number(s.next().value[0]);'],
  [
    'a suspended async function',
    '((o) => ((async () => { for (let n = 1; ; n++) (await new Promise((wake) => (o.wake = wake)))(n); })(), o))({})',
    'return await new Promise((reply) => s.wake(reply));',
  ],
  ['a fulfilled promise', '{ p: Promise.resolve(0) }', 'return await (s.p = s.p.then((n) => n + 1));'],
  [
    'a rejected promise',
    '{ p: Promise.resolve(0) }',
    'const n = (await s.p.catch((n) => n)) + 1; (s.p = Promise.reject(n)).catch(() => {}); return n;',
  ],
  [
    'a proxy',
    '((n) => new Proxy({}, { get: (_, key) => (key === "next" ? ++n : undefined) }))(0)',
    'return s.next;',
  ],
  [
    'a revocable proxy',
    '((n) => Proxy.revocable({}, { get: (_, key) => (key === "next" ? ++n : undefined) }).proxy)(0)',
    'return s.next;',
  ],
  [
    'a proxy as a prototype',
    '((n) => Object.create(new Proxy({}, { get: (_, key) => (key === "next" ? ++n : undefined) })))(0)',
    'return s.next;',
  ],
  [
    'a proxy that is made through globalThis',
    '((n) => new globalThis["Pro" + "xy"]({}, { get: (_, key) => (key === "next" ? ++n : undefined) }))(0)',
    'return s.next;',
  ],

  // Other built-in objects
  ['the lastIndex of a RegExp', '/./g', "s.test('abcdefgh'); return s.lastIndex;"],
  ['the source of a RegExp', '/0/', 's.compile(String(Number(s.source) + 1)); return Number(s.source);'],
  ['a Date', 'new Date(0)', 'return s.setTime(s.getTime() + 1);'],
  ['the message of an Error', "new Error('')", "return (s.message += 'x').length;"],
  ['the cause of an Error', "new Error('', { cause: 0 })", 'return ++s.cause;'],
  ['the stack of an Error', 'new Error()', 'return (s.stack = (Number(s.stack) || 0) + 1);'],
  [
    'a DOMException',
    "{ e: new DOMException('') }",
    "return (s.e = new DOMException(s.e.message + 'x')).message.length;",
  ],
  [
    'an Intl formatter',
    "{ f: new Intl.NumberFormat('en') }",
    "const n = s.f.resolvedOptions().minimumIntegerDigits; s.f = new Intl.NumberFormat('en', { minimumIntegerDigits: n + 1 }); return n;",
  ],
  ['a URL', "new URL('file:///')", "s.hash += 'x'; return s.hash.length - 1;"],
  ['URLSearchParams', 'new URLSearchParams()', "s.append('k', ''); return s.size;"],
  [
    'an iterator of URLSearchParams',
    "new URLSearchParams('1&2&3&4&5').keys()",
    'return Number(s.next().value);',
  ],
  ['Headers', 'new Headers()', "s.set('n', Number(s.get('n')) + 1); return Number(s.get('n'));"],
  ['FormData', 'new FormData()', "s.append('k', ''); return s.getAll('k').length;"],
  ['a Blob', '{ b: new Blob([]) }', "return (s.b = new Blob([s.b, 'x'])).size;"],
  [
    'the listeners of an EventEmitter',
    'new EventEmitter()',
    "return s.on('e', Math.abs).listenerCount('e');",
    "import { EventEmitter } from 'node:events';",
  ],
  [
    'the listeners of an EventTarget',
    'new EventTarget()',
    "s.addEventListener('e', (e) => e.n++); const e = Object.assign(new Event('e'), { n: 0 }); s.dispatchEvent(e); return e.n;",
  ],
  [
    'which AbortControllers are aborted',
    '[0, 1, 2, 3, 4, 5].map(() => new AbortController())',
    unary('s[i].signal.aborted', 's[i].abort(0)'),
  ],
  [
    'a TextDecoder in mid character',
    '[new TextDecoder(), new TextDecoder(), new TextDecoder(), new TextDecoder(), new TextDecoder()]',
    "const feed = (d, byte) => d.decode(Uint8Array.of(byte), { stream: true }); let n = 0; for (const d of s) { const was = feed(d, 0xa9) === 'é'; feed(d, 0xc3); n++; if (!was) break; } return n;",
  ],
  [
    'a hash in progress',
    "createHash('sha256')",
    "const now = s.update('x').copy().digest('hex'); return [1, 2, 3, 4, 5].find((n) => createHash('sha256').update('x'.repeat(n)).digest('hex') === now);",
    "import { createHash } from 'node:crypto';",
  ],
  [
    'a Node stream',
    'new Readable({ read() {} })',
    "s.push('x'); return s.readableLength;",
    "import { Readable } from 'node:stream';",
  ],
  [
    'a web stream',
    'new ReadableStream({ start(c) { [1, 2, 3, 4, 5].forEach((n) => c.enqueue(n)); } }).getReader()',
    'return (await s.read()).value;',
  ],
  [
    'a function that Node wraps',
    '((n) => promisify((done) => done(null, ++n)))(0)',
    'return await s();',
    "import { promisify } from 'node:util';",
  ],

  // Code from strings
  ['a variable that only eval names', "((n) => () => eval('++n'))(0)", 'return s();'],
  ['a closure that eval makes', "(0, eval)('((n) => () => ++n)(0)')", 'return s();'],
  ['a closure that Function makes', "new Function('let n = 0; return () => ++n')()", 'return s();'],
  [
    'a closure that the constructor of a function makes',
    "(() => {}).constructor('let n = 0; return () => ++n')()",
    'return s();',
  ],
  [
    'a closure that node:vm makes',
    "runInThisContext('((n) => () => ++n)(0)')",
    'return s();',
    "import { runInThisContext } from 'node:vm';",
  ],
  [
    'a Map of another context',
    "runInNewContext('new Map()')",
    'return s.set(s.size, 0).size;',
    "import { runInNewContext } from 'node:vm';",
  ],
];

const imported = (name, text) => [`import { next } from './${name}';`, { [name]: text }];

/** Rows of a name, statements that count on and return the count, any code for the module, and other files. */
export const OUTSIDE_THE_STATE = [
  ['a let of the module', 'return ++n;', 'let n = 0;'],
  ['a var of the module that starts undefined', 'return (n = (n ?? 0) + 1);', 'var n;'],
  ['an object that the module makes when first asked', 'return ++(box ??= { n: 0 }).n;', 'let box;'],
  ['a table of the module', 'return ++TABLE[0][0];', 'const TABLE = [[0]];'],
  ['a table of the module, changed by its method', 'return TABLE.push(0);', 'const TABLE = [];'],
  ['a TypeScript namespace', 'return ++Space.n;', 'namespace Space { export let n = 0; }'],
  ['a static field', 'return ++Counter.n;', 'class Counter { static n = 0; }'],
  [
    'a function that names itself',
    'return next();',
    'const next = function self() { return (self.n = (self.n ?? 0) + 1); };',
  ],
  [
    'a property of a function that starts as a string',
    "return (f.t += 'x').length;",
    "function f() {} f.t = '';",
  ],
  ['import.meta', 'const { meta } = { meta: import.meta }; return (meta.n = (meta.n ?? 0) + 1);'],
  ['another module', 'return next();', ...imported('other.ts', 'let n = 0; export const next = () => ++n;')],
  [
    'a module that is imported late',
    "return (await import('./late.ts')).next();",
    '',
    { 'late.ts': 'let n = 0; export const next = () => ++n;' },
  ],
  ['a JSON module', 'return ++data.n;', "import data from './data.json';", { 'data.json': '{ "n": 0 }' }],
  ['a CommonJS variable', 'return next();', ...imported('other.cjs', 'var n = 0; exports.next = () => ++n;')],
  [
    'CommonJS exports',
    'return next();',
    ...imported('other.cjs', 'exports.next = () => (exports.n = (exports.n || 0) + 1);'),
  ],
  [
    'a CommonJS module object',
    'return next();',
    ...imported('other.cjs', 'exports.next = () => (module.n = (module.n || 0) + 1);'),
  ],
  [
    'a CommonJS module that is required late',
    'return next();',
    "import { next } from './other.cjs';",
    {
      'other.cjs': "exports.next = () => require('./late.cjs')();",
      'late.cjs': 'let n = 0; module.exports = () => ++n;',
    },
  ],
  ['the clock', 'advanceClock(1); return Date.now() - Date.UTC(2020, 0);'],
  ['the clock, through a Date', 'advanceClock(1); return new Date().getUTCMilliseconds();'],
  ['performance.now', 'advanceClock(1); return performance.now() - 1000;'],
  [
    'process.hrtime',
    'advanceClock(1); return Number(process.hrtime.bigint() - START) / 1e6;',
    'const START = process.hrtime.bigint();',
  ],
  [
    'the time that a timer has left',
    'timer ??= setTimeout(() => (n = 5), 5); advanceClock(1); return n;',
    'let n = 0, timer;',
  ],
  [
    'a timer that is set while loading',
    'advanceClock(1); return n;',
    'let n = 0; setTimeout(() => (n = 5), 5);',
  ],
  [
    'the closure of an interval',
    'advanceClock(1); return n;',
    'let n = 0; { let calls = 0; setInterval(() => { if (++calls === 5) n = 5; }, 1); }',
  ],
  [
    'the arguments of a timer',
    'advanceClock(1); return n;',
    'let n = 0; const again = (k) => (k === 5 ? (n = 5) : setTimeout(again, 1, k + 1)); setTimeout(again, 1, 1);',
  ],
  [
    'the ids of timers',
    'const timer = setTimeout(() => {}); const id = Number(timer); clearTimeout(timer); return id;',
  ],
  // The fifth number of every sequence.
  ['the position of Math.random', 'return Math.random() === 0.46732782293111086 ? 5 : 0;'],
];
