import type { Settings } from '../../base/options.ts';
import type { motionOptions, motionSettings } from '../options.ts';

/** How the motion is read and judged. A result records them. */
export type MotionSettings = Settings<typeof motionSettings>;

/** The same, with what is to be read. */
export type MotionJob = Settings<typeof motionOptions>;
