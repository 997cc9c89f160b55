import { hash } from 'node:crypto';
import xxhash from 'xxhash-wasm';

const hasher = await xxhash();
const hex = (digest: bigint) => digest.toString(16).padStart(16, '0');

export const sha256 = (content: string | Uint8Array) => hash('sha256', content);

/** Fast, and proof against accidents only: whatever must resist forgery carries SHA-256 too. */
export function xxh64(content: string | Uint8Array): string {
  return hex(typeof content === 'string' ? hasher.h64(content) : hasher.h64Raw(content));
}

export function xxh64Stream() {
  const state = hasher.create64();
  return { update: (bytes: Uint8Array) => void state.update(bytes), digest: () => hex(state.digest()) };
}
