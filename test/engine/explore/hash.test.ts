import { expect, test } from 'vitest';
import { HASH_WORDS, hashOfTexts, WordStream } from '../../../src/engine/explore/hash.ts';

const hex = (hash) => [...hash].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');

function hashOf(text, stream = new WordStream()) {
  const [bytes, hash] = [Buffer.from(text), new Int32Array(HASH_WORDS)];
  for (let at = 0; at < bytes.length; at += 4) stream.add(bytes.readInt32LE(at));
  stream.finish(hash);
  return hex(hash);
}

const VECTORS = [
  // From the tests of murmurhash3js-revisited 3.0.0.
  ['', '00000000000000000000000000000000'],
  ['0123', 'dc378fea485d3536485d3536485d3536'],
  ['01234567', 'aa22bf849216040263b83c5e63b83c5e'],
  ['0123456789ab', 'cfaa93f9b6982a7e53412b5d04d3d08f'],
  ['0123456789abcdef', 'fb7d440936aed30a48ad1d9b572b3bfd'],
  // Computed with Python's mmh3 5.3.0. The last outgrows the stream's first buffer.
  ['0123456789abcdef0123', 'c8127e9837594e79240bb67175133d48'],
  ['0123456789abcdef'.repeat(300), '309ff7db870bbeef5e814617b37f53f3'],
];

test.each(VECTORS)('vector %# of MurmurHash3 x86_128 holds', (text, hash) => expect(hashOf(text)).toBe(hash));

test('a stream keeps nothing of the words before', () => {
  const stream = new WordStream();
  for (const [text, hash] of VECTORS.toReversed()) expect(hashOf(text, stream)).toBe(hash);
});

test('texts hash apart when only their boundaries, padding or high bits differ', () => {
  const lists = [
    [],
    [''],
    ['', ''],
    ['a'],
    ['a\0'],
    ['\0a'],
    ['a', ''],
    ['ab'],
    ['a', 'b'],
    ['a\u8062'],
    ['\u8061b'],
  ];
  expect(new Set(lists.map((parts) => hex(hashOfTexts(parts)))).size).toBe(lists.length);
});
