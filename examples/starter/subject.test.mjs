import { test } from 'node:test';
import { conforms } from 'stepsweep';

test('the lockout does what its reference does', () => conforms(new URL('./subject.ts', import.meta.url)));
