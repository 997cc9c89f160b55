// A vector program as the C of a Node-API addon. Only numbers are put into this text.
import { MASK, type Place, type Schedule } from './schedule.ts';
import type { MemoryMap } from './target.ts';
import type { Vector, VectorProgram } from './vector-program.ts';

/**
 * KEEP hides a value from the optimiser, which could otherwise find that the model's gates equal the
 * oracle's, and drop the comparison. The instructions are spelt out because <immintrin.h> is slow to read.
 */
const DEFINITIONS = String.raw`
typedef unsigned long long Word;
typedef Word V __attribute__((vector_size(VECTOR_BYTES), may_alias));
#define AT(base, offset) (*(V *)(base + offset))
#define STRETCH static __attribute__((noinline)) void

#if defined(__AVX512F__)
#define KEEP(v) __asm__ volatile("" : "+v"(v))
#elif defined(__SSE2__)
#define KEEP(v) __asm__ volatile("" : "+x"(v))
#elif defined(__ARM_NEON)
#define KEEP(v) __asm__ volatile("" : "+w"(v))
#else
#define KEEP(v) __asm__ volatile("" : "+m"(v))
#endif

#define NOT(v, a) V v = ~a; KEEP(v)
#define AND(v, a, b) V v = a & b; KEEP(v)
#define ANDNOT(v, a, b) V v = a & ~b; KEEP(v)
#define OR(v, a, b) V v = a | b; KEEP(v)
#define XOR(v, a, b) V v = a ^ b; KEEP(v)
#define SELECT(v, a, b, test) V v = ((a ^ b) & test) ^ b; KEEP(v)
#define TABLE(v, a, b, c, table) \
  V v; __asm__ volatile("vpternlogq $" #table ", %3, %2, %0" : "=v"(v) : "0"(a), "v"(b), "vm"(c))

static inline V ones(V v) {
#if defined(__AVX512VPOPCNTDQ__) && VECTOR_BYTES == 64
  __asm__("vpopcntq %0, %0" : "+v"(v));
  return v;
#else
  v -= v >> 1 & 0x5555555555555555;
  v = (v & 0x3333333333333333) + (v >> 2 & 0x3333333333333333);
  v = (v + (v >> 4)) & 0x0f0f0f0f0f0f0f0f;
  v += v >> 8;
  v += v >> 16;
  return (v + (v >> 32)) & 0x7f;
#endif
}
`;

/** The addon is one function, run(memory, first, end). Node-API is stable, so it needs no header. */
const ADDON = `
typedef __SIZE_TYPE__ Size;
int napi_get_cb_info(void *, void *, Size *, void **, void **, void **);
int napi_get_arraybuffer_info(void *, void *, void **, Size *);
int napi_get_value_uint32(void *, void *, unsigned *);
int napi_create_function(void *, const char *, Size, void *(*)(void *, void *), void *, void **);

static void *run(void *env, void *call) {
  Size count = 3;
  void *given[3], *memory;
  unsigned first, end;
  if (napi_get_cb_info(env, call, &count, given, 0, 0) || napi_get_arraybuffer_info(env, given[0], &memory, 0) ||
      napi_get_value_uint32(env, given[1], &first) || napi_get_value_uint32(env, given[2], &end))
    return 0;
  char *m = memory, *b = m + first;
  V sums[COUNTERS];
  for (int counter = 0; counter < COUNTERS; counter++) sums[counter] = (V){0};
  hoisted(m, b);
  for (; b < m + end; b += BLOCK_BYTES) judge(m, b, sums);
  for (int counter = 0; counter < COUNTERS; counter++) {
    Word sum = 0;
    for (int word = 0; word < VECTOR_BYTES / 8; word++) sum += sums[counter][word];
    ((double *)memory)[counter] += (long long)sum;
  }
  return 0;
}

__attribute__((visibility("default"))) void *napi_register_module_v1(void *env, void *exports) {
  void *function = 0;
  napi_create_function(env, "run", 3, run, 0, &function);
  return function;
}
`;

const at = ({ inBlock, offset }: Place) => `AT(${inBlock ? 'b' : 'm'}, ${offset})`;

export function cSourceOf(
  { operations, counts }: VectorProgram,
  { hoisted, perBlock, places }: Schedule,
  { blockBytes, vectorBytes }: Pick<MemoryMap, 'blockBytes'> & { vectorBytes: number },
): string {
  const stored = (vector: Vector) => at(places.get(vector) as Place);
  const nameOf = (stretch: readonly Vector[]) => `from${stretch[0]}`;

  function define(stretch: readonly Vector[]): string {
    const local = new Set(stretch);
    const statements = stretch.map((vector) => {
      const { kind, operands, table } = operations[vector];
      const values = operands.map((operand) => (local.has(operand) ? `v${operand}` : stored(operand)));
      // A table ignores the operands that it lacks.
      const given =
        table === undefined ? values : [...[0, 1, 2].map((i) => values.at(i) ?? values[0]), table];
      const store = places.has(vector) ? ` ${stored(vector)} = v${vector};` : '';
      return `${kind.toUpperCase()}(v${vector}, ${given.join(', ')});${store}`;
    });
    return `STRETCH ${nameOf(stretch)}(char *m, char *b) {\n${statements.join('\n')}\n}`;
  }

  const call = (stretch: readonly Vector[]) => `${nameOf(stretch)}(m, b);`;
  const counters = [[at(MASK)], ...counts.map((digits) => digits.map(stored))];
  return [
    `#define VECTOR_BYTES ${vectorBytes}`,
    `#define BLOCK_BYTES ${blockBytes}`,
    `#define COUNTERS ${counters.length}`,
    DEFINITIONS,
    ...[...hoisted, ...perBlock].map(define),
    'static void hoisted(char *m, char *b) {',
    ...hoisted.map(call),
    '}',
    'static void judge(char *m, char *b, V *sums) {',
    ...perBlock.map(call),
    ...counters.flatMap((digits, counter) =>
      digits.map((digit, power) => `sums[${counter}] += ones(${digit} & ${at(MASK)}) << ${power};`),
    ),
    '}',
    ADDON,
  ].join('\n');
}
