// The grammar of the generated programs. `<name>` expands, `<a¦b>` is one of its parts, and `§` is a number unique to
// the production. The first row of each rule ends the recursion. Whatever it can produce, the compiler must accept.

const rows = (...texts) => texts.map((text) => text.trim().split(/\s*\n\s*/));

export const RULES = {
  number: rows(
    `<0¦1¦2¦-1>
    e.n
    e.n
    <s.a¦s.b¦x¦index>
    <s.inner.n¦alias.n¦s.list.length¦TABLE[e.n]>
    <x++¦--x¦s.b--¦++alias.n>
    <s.cell.value¦s.cell.twice¦s.old.n¦s.map.size¦s.set.size¦(s.map.get(e.n) ?? 1)¦s.bytes[e.n % 2] % 4¦OFFSET(1)>
    <(e.extra?.[0] ?? 2)¦(s.maybe?.n ?? 0)¦Number(e.kind === 'go')¦(CODES.get(e.kind) ?? 2)>`,
    `((<number> <+¦-¦*¦&¦|¦^¦%> <number>) % 5)
    ((<number> <LEFT¦RIGHT¦RIGHT3> <number>) & 3)
    (<-¦+¦~>(<number>))
    (<test> ? <number> : <number>)
    (<number> <&&¦||> <number>)
    (<list>[<number>] ?? <number>)
    (<list>.at(<place>) || 0)
    Math.<min¦max>(<number>, ...<list>, 1)
    Math.<abs¦sign¦floor¦round¦trunc>(<number> / 2)
    <list>.<indexOf¦lastIndexOf>(<number><¦, <place>>)
    <list>.<findIndex¦findLastIndex>((x) => <test>)
    (<list>.<find¦findLast>((x) => <test>) ?? 3)
    <list>.reduce((x, item, index) => (x + item + index) % 3<, 0¦, 1¦, 1¦>)
    <clamp¦halve¦depthOf>(<number>)
    (<clamp¦halve¦halve>(<0¦-0¦1>) - halve(<0¦-0>))
    <weigh¦weigh¦strict>(e<¦, 2¦, -0¦, 0>)
    tally(<¦undefined, ¦null, ><number>, ...<list>)
    <text>.length
    (<number>, <number>)
    (<target> <=¦||=¦&&=¦??=> <number>)
    ((x) => { (() => { <statement> })(); return x; })(<number>)
    (<word> & 3)`,
  ),
  /** Integers with too many values to list. */
  word: rows(
    `s.word
    WIDE[e.n]`,
    `((Math.imul(<word> | 0, <31¦-7¦65599>) + e.n) | 0)
    (<word> <^¦&¦|> <word>)
    (<word> <LEFT¦RIGHT¦RIGHT3> <1¦7¦31¦33¦e.n>)
    ((<word> <+¦-> <word>) <| 0¦RIGHT3 0¦% 1000>)
    (<test> ? <word> : <word>)
    Math.<min¦max>(<word> | 0, <word> | 0)
    Math.abs(<word>)
    (~<word>)
    WIDE[<word> & 3]`,
  ),
  key: rows(`e.n\n<0¦-0¦NaN¦'1'¦1¦undefined¦e.kind¦s.inner¦alias>`),
  place: rows(`<number>\n<number>\n<undefined¦null¦NaN¦-0¦1.5¦-2¦'1'¦Infinity¦-Infinity>`),
  text: rows(
    `e.kind\n<''¦'go'¦'1'>`,
    `\`<a¦>\${<primitive>}<¦b>\`
    (e.kind + <primitive>)
    <text>.<toUpperCase()¦trim()¦slice(<number>)¦charAt(<number>)>
    <list>.slice(0, 2).join(<¦'-'>)
    (typeof <any>)
    String(<number>)`,
  ),
  primitive: rows(
    `<number>\n<null¦undefined¦NaN¦-0¦true¦''¦'1'>\n[0, -0, NaN][e.n]\n[null, undefined, false][e.n]`,
    `<text>
    (<test>)
    (<primitive> <&&¦||¦??> <primitive>)
    ((<number>) </¦**¦*> <number>)
    (void <number>)`,
  ),
  any: rows(
    `<primitive>\n<primitive>\n<s.maybe¦alias¦s.list¦e.extra¦e>`,
    `<list>
    <object>
    <word>
    (<test> ? <any> : <any>)
    (<any> <&&¦||¦??> <any>)
    [<any>, <¦, ><any>]
    Object.<keys¦values¦entries>({ b: <any>, 1: x, ...s.inner, 0: 0, b: 2 })
    s.maybe?.<n¦missing?.n¦n.missing¦[e.kind]>
    s.holes.<indexOf(undefined)¦includes(undefined)¦lastIndexOf(undefined)¦at(<place>)¦join()>
    s.holes.<some¦every¦filter¦findIndex¦findLast>((item) => item <===¦!==> undefined)
    <[...s.holes]¦Array.from(s.holes)¦[0].flatMap(() => s.holes)>
    (<test> ? clamp : null)?.(<number>)
    s.list[<place>]
    [...s.<map¦map.keys()¦map.values()¦map.entries()¦set¦set.values()¦bytes>]
    Array.from(s.<map¦set¦bytes>)
    s.map.<getOrInsert(<key>, <number>)¦getOrInsertComputed(<key>, (key) => { <change> return x++; })>
    s.set.<union¦intersection¦difference¦symmetricDifference¦isSubsetOf¦isSupersetOf¦isDisjointFrom>(<s.map¦KINDS¦new Set([e.n, 2, 0])¦new Set([<key>])>)
    <s.set.values()¦s.map.values()¦s.list.keys()>.<toArray()¦<some¦every¦find>((item, x) => <test>)¦reduce((x, item, index) => index<¦, 1>)>
    s.<map.get¦map.has¦map.delete¦set.has¦set.delete>(<key>)
    new <Set(<list>)¦Set(s.set)¦Map(s.map)¦Map([[<key>, x], [<key>, 1]])>
    new <Uint8Array¦Int8Array¦Int32Array¦Uint16Array>(<2¦[<number>, <word>]>)
    new <Cell¦Capped¦Old>(<¦<number>>)
    <s.cell¦s.old>.<describe()¦add(<number>)¦missing>
    Object.<keys¦entries>(<s.cell¦s.old>)
    ({ ...<s.cell¦s.old> })
    Object.assign(<{}¦{ m: 1 }¦s.bag>, <object>, <s.maybe¦{ p: x }>)
    <list>.slice(0, 3).map((n) => n | 0).sort(<¦(a, b) => a - b¦(a, b) => (b & 1) - (a & 1)>)
    (() => { try { <statement> return <any>; } <catch { return 9; }¦finally { x++; }¦finally { if (<test>) return 8; }> })()`,
  ),
  object: rows(
    `<s.inner¦alias¦{ n: x }>`,
    `({ ...<object>, <n¦m>: <number> })
    ({ n: <number>, m: 1, ...<s.maybe¦s.bag¦(<test> ? s.bag : null)> })
    (<test> ? <object> : <object>)
    (s.maybe ?? <object>)
    boxed(<0¦1¦<number>>)`,
  ).map((row) => row.map((text) => `(${text})`)),
  test: rows(
    `e.kind === 'go'
    <e.extra¦e.extra?.[0]> <!==¦!=¦==> <null¦undefined>
    e.n <===¦!==¦LESS¦MORE> 1
    <!!s.maybe¦alias === s.inner¦KINDS.has(e.kind)¦'p' in s.bag¦s.maybe === alias>`,
    `<number> <LESS¦LESS=¦===¦!==¦MORE¦MORE=¦==> <number>
    <primitive> <LESS¦MORE=¦===¦==¦!=> <primitive>
    <word> <LESS¦LESS=¦===¦MORE> <word>
    (<test> <&&¦||> <test>)
    !<any>
    !(<test>)
    <list>.<some¦every>((x) => <test>)
    <list>.includes(<number><¦, <place>>)
    <text>.<startsWith¦includes>(<text>)
    <s.cell¦s.old¦s.maybe¦s.map¦s.list> instanceof <Cell¦Capped¦Old¦Map¦Array¦Object>
    <'p'¦'value'¦'add'¦'n'¦e.kind¦e.n> in <s.bag¦s.cell¦s.old¦s.holes>
    Cell.holds(<s.cell¦alias>)
    Object.is(<primitive>, <primitive>)
    <Array.isArray¦Boolean>(<any>)`,
  ).map((row) => row.map((text) => `(${text})`)),
  list: rows(
    `s.list\ns.list\n<TABLE¦(e.extra ?? [])¦[...new Array(2).fill(x)]¦Object.values(s.inner)¦pair(1)>`,
    `[<number>, ...<list>]
    [<number>, <number>].fill(<number>, <place><¦, <place>>)
    <list>.filter((x<¦, index>) => <test>)
    <list>.map((x<¦, index>) => <number>)
    <list>.slice(<place><¦, <place>>)
    <list>.concat(<list>, 1).slice(-3)
    <list>.toReversed()
    <list>.flatMap((x) => (<test> ? [x, 1] : x)).slice(0, 3)
    [0, 1, 2].with(<number>, <number>)
    (<test> ? <list> : <list>)
    Array.from({ length: e.n }, (_, x) => <number>)`,
  ),
  target: rows(`<s.a¦s.b¦x¦s.inner.n¦alias.n¦(e.n ? alias : s.inner).n¦s[e.n ? 'a' : 'b']>`),
  jump: rows(`<break;¦continue;¦break;¦continue;¦return;¦>`),
  /** Ways out to several joins from within one. */
  exits: rows(
    `if (<flag>) { if (<flag>) { <jump> } s.b++; if (<flag>) { <jump> } } s.a++; if (<flag>) { <jump> }`,
  ),
  flag: rows(`<e.kind === 'go'¦e.n MORE 0¦e.n !== 1¦e.extra¦!e.extra?.[0]¦i¦s.a MORE 1>`),
  statement: rows(
    `<target> <=¦+=¦-=¦||=¦&&=> <number>;
    s.log.k§ = <any>;
    s.log.k§ = <any>;
    s.log.k§ = <<number>¦<test>¦<list>>;
    s.word = <word>;
    if (<test>) <return;¦return { ...s, a: x };¦throw new Error('no');¦s.maybe.n++;¦s.maybe();¦x.n = 1;>
    s.bag[<'p'¦'q'¦e.kind¦e.n>] <=¦??=> <number>;
    s.log.k§ = s.list.<push¦unshift>(<number>); if (s.list.length MORE 3) s.log.l§ = s.list.<pop¦shift>();
    s.log.k§ = s.list.splice(<place><¦, <place>¦, <place>, 2>);
    s.list.<reverse()¦pop()¦shift()¦fill(x, 1)>;
    s.list = <list>.slice(0, 3);
    s.holes[<e.n¦e.n + 1¦e.n - 1¦e.kind>] = <number>;
    s.holes.<length = e.n¦length = 2 * e.n - 1¦pop()¦push(x)>;
    { const short = [x]; short[e.n] = <number>; s.log.k§ = short; }
    s.maybe <=¦??=> <test> ? <object> : null;
    alias = <object>;
    { const [first = 1, <¦, >...rest] = <list>; const { n, missing: m = <number> } = alias; s.log.k§ = [first, rest, n, m]; }
    { const [p = 5, { q = p } = {}] = [<primitive>, <undefined¦{ q: null }¦s.bag¦s.maybe>]; s.log.k§ = [p, q]; }
    [<target>, <target> = <number>] = [<number><¦, <number>>];
    { const later = []; for (let i = 0; i LESS 2; i++) later.push(() => i++ + x); x = later[e.n % 2]() + later[0](); }
    { let read; { let kept = x; if (<test>) kept++; { const by = 1; read = () => kept + by; } if (<test>) kept += 2; } s.log.k§ = read(); }
    { const next = counter(<number>); if (<test>) next(); s.log.k§ = next(); }
    { const own = { n: <number>, add(by) { return [by].map((x) => (this.n += x)); } }; s.log.k§ = [own.add(x), own.n]; }
    { if (e.n === 2 && <test>) <x = early¦early = 1>; let early; }
    s.log.k§ = v§; if (<test>) { var v§ = <number>; } s.log.l§ = v§;
    { const later = []; for (var v§ = 0; v§ LESS e.n; v§++) later.push(() => v§); s.log.k§ = later.map((f) => f()); }
    s.cell<.value = ¦.value += ¦.extra = ><number>;
    s.log.k§ = <s.cell¦s.old>.add(<number>);
    if (<test>) <s.cell = new <Cell¦Capped>¦s.old = new Old>(<number>);
    s.map.set(<key>, <number>)<¦.set(<key>, 0)>;
    s.set.add(<key>);
    s.log.k§ = s.<map¦set>.delete(<key>);
    if (<test>) s.<map¦set>.clear();
    s.bytes[<e.n¦e.n - 1¦0>] <=¦+=¦-=> <<number>¦<word>¦200¦1.5>;
    s.log.k§ = delete <s.bag.p¦s.bag[e.kind]¦s.bag[e.n]¦s.holes[e.n]¦s.cell.extra¦s.old.n>;
    { const { <n¦n: m = 1¦[e.kind]: m>, ...rest } = <<object>¦s.bag>; s.log.k§ = rest; }
    x = hoisted§(); function hoisted§() { return <number>; }`,
    `if (<test>) { <body> } else { <body> }
    if (<any>) { <body> }
    for (const i of [0, 1]) { <exits> x++; }
    for (let i = 0; i LESS 2; i++) { switch (e.n) { case 1: <exits> default: x++; } <exits> }
    for (let i = 0; i LESS e.n; i++) { <body> if (<test>) { <jump> } x += i; }
    for (const [i, item] of <list>.slice(0, 2).entries()) { if (item === i) { <jump> } <body> }
    for (const item of <list>.slice(0, 2)<¦.keys()¦.values()>) { x = item; if (<test>) { <body> <jump> } }
    { let left = e.n; while (left-- MORE 0) { <body> if (<test>) { <jump> } } s.log.k§ = left; }
    { let turns = 0; do { if (<test>) { <jump> } <body> } while (++turns LESS 2 && <test>); }
    l§: for (const i of [0, 1]) { for (const j of [0, 1]) { if (<test>) <break¦continue> l§; if (<test>) { <jump> } x += i + j; } s.a++; }
    l§: { if (<test>) { if (<test>) break l§; if (<test>) return; <body> } <body> }
    switch (<number>) { case 0: { <body> } case <1¦'1'¦<number>>: { <body> } break; default: { <body> } case 2: x++; }
    <list>.slice(0, 2).forEach((item) => { if (<test>) return; x = item; <body> });
    try { <body> <risk> <body> } catch (error) { s.log.k§ = error instanceof Error ? [error instanceof Refusal && error.n, error instanceof Cell] : error; <body> }
    try { <risk> <body> } <catch { x = 2; }¦catch { <risk> }¦> finally { <body> }
    for (const i of [0, 1]) { try { if (<test>) { <jump> } <risk> x++; } <catch { <jump> }¦> finally { s.a++; if (<test>) { <jump> } } }
    { let keys = ''; for (const key in <s.old¦s.cell¦s.list¦[1, , x]¦{ p: 1, ...s.cell, [e.n]: 2 }>) { keys += key; if (<test>) { <jump> } } s.log.k§ = keys; }
    { let turns = 0; for (const item of s.<map¦map.keys()¦set>) { if (++turns MORE 2) break; s.log['k§' + turns] = item; <change> } }
    { let turns = 0; s.<map¦set>.forEach((value, key) => { if (++turns MORE 2) return; s.log['k§' + turns] = [value, key]; <change> }); }
    { let x = <number>; <body> s.log.k§ = x; }`,
  ),
  risk: rows(
    `if (<test>) throw <<number>¦{ n: x }¦null¦new RangeError('no')¦new Refusal(x)>;
    <x = strict(e)¦s.maybe.n++¦s.cell.add(-e.n)¦[0].with(e.n, 1)¦new Map([e.extra])¦[1, 2].forEach((n) => { x++; if (n === e.n) throw n; })>;`,
  ),
  change: rows(`<¦s.map.delete(<key>);¦s.set.delete(<key>);¦s.map.set(<key>, 2);¦s.set.add(<key>);>`),
  body: rows(`<statement>\n<statement> <statement>`),
  program: rows(`<statement> <statement>\n<statement> <statement> <statement>`),
};

/** Operators that would read as the grammar's own brackets. */
export const SPELLINGS = { RIGHT3: '>>>', RIGHT: '>>', LEFT: '<<', LESS: '<', MORE: '>' };

export const EVENTS = `import { array, choice, range, record, union } from 'stepsweep';
  export const events = () =>
    record({ kind: choice('go', 'stop'), n: range(0, 2), extra: union(choice(null), array(range(0, 1), 1)) });`;

/** What every program may use. */
export const PRELUDE = `
  const TABLE = [2, 0, 1];
  const WIDE = [-2147483648, 4294967295, 70001, -12345];
  const KINDS = new Set(['stop']);
  const CODES = new Map([['go', 0]]);
  function clamp(value) { if (value < 0) return 0; return value > 2 ? 2 : value; }
  const halve = (value) => (Object.is(value, -0) ? 2 : value >> 1);
  const depthOf = (value, left = 2) => (value > 0 && left > 0 ? 1 + depthOf(value - 1, left - 1) : 0);
  const weigh = (e, by = 1) => (e.kind === 'go' ? e.n * by : 1);
  const strict = (e) => e.extra[0];
  const tally = (first = 2, ...rest) => (first + rest.length) % 3;
  const boxed = (n) => ({ n });
  const pair = (n) => [n, 0];
  function counter(count) { return () => count++; }
  const OFFSET = ((by) => (n) => n + by)(1);
  class Refusal extends Error { constructor(n) { super('refused'); this.n = n; } }
  class Cell {
    static holds(thing) { return #value in thing; }
    static privatesOf(cell) { return { value: cell.#value }; }
    #value;
    writes = 0;
    constructor(value = 1) { this.#value = value; }
    get value() { return this.#value; }
    set value(next) { this.writes = (this.writes + 1) % 3; this.#value = next % 5; }
    get twice() { return this.#double() % 3; }
    #double() { return 2 * this.value; }
    add(n) { if (n < -1) throw new Refusal(n); return (this.value += n); }
    describe() { return [this.#value, this.writes]; }
  }
  class Capped extends Cell {
    cap = this.writes + 2;
    constructor(value) { super(value); this.#check(); }
    #check() { if (super.value > this.cap) super.value = this.cap; }
    get value() { return Math.min(super.value, this.cap); }
    set value(next) { super.value = next + 1; }
    describe() { return [...super.describe(), this.cap]; }
  }
  function Old(n) { if (n !== undefined) this.n = n; }
  Old.prototype.n = 2;
  Old.prototype.add = function (n) { return (this.n = (this.n + n) % 3); };
  Old.prototype.describe = function () { return this.n; };
  const initial = () => ({
    a: 0, b: 1, word: 99991, list: [1, 0], holes: [1, , 2], inner: { n: 0 }, maybe: null, bag: {}, log: {},
    cell: new Cell(), old: new Old(), map: new Map([[1, 0]]), set: new Set([2, 0]), bytes: new Uint8Array(2),
  });`;
