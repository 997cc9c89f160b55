// tiny-lru 11.2.0: using an entry in the middle leaves a stale link, so the wrong one is evicted. 11.2.2 does not.
import { defineSubject } from 'stepsweep';
import { lru } from 'tiny-lru';
import { lruSubject } from './shared/lru.mjs';

export default defineSubject(lruSubject((max) => lru(max)));
