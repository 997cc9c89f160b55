// A table-driven CRC-32 against the bitwise definition, on every input of up to four bytes.
import { defineSubject, range } from 'stepsweep';

const POLYNOMIAL = 0xedb88320;

const TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let entry = byte;
  for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (-(entry & 1) & POLYNOMIAL);
  return entry;
});

export default defineSubject({
  events: range(0, 255),
  model: {
    initial: () => -1,
    step: (crc, byte) => TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8),
    observe: (crc) => ~crc >>> 0,
  },
  reference: {
    initial: () => 0xffffffff,
    step(before, byte) {
      let crc = before ^ byte;
      for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ POLYNOMIAL : crc >>> 1;
      return crc;
    },
    observe: (crc) => (crc ^ 0xffffffff) >>> 0,
  },
  length: 4,
});
