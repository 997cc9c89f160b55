import { conforms } from 'stepsweep';
import { test } from 'vitest';
import subject from './subject.ts';

test('the lockout does what its reference does', () => conforms(subject));
