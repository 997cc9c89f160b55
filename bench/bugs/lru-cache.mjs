// lru-cache 7.3.0: before the cache is full, a new entry can be given the slot of a live one.
import LRUCache from 'lru-cache';
import { defineSubject } from 'stepsweep';
import { lruSubject } from './shared/lru.mjs';

export default defineSubject(lruSubject((max) => new LRUCache({ max })));
