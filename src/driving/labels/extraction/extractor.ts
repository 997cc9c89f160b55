// Turns a scene's sentences into frames, in two passes. Take "Stop for the bus." and "Go, as it has left."
//
// 1. sentence/ reads each by itself, with the word lists in vocabulary/.
//      clauses      cuts it at its linking words               "go" | as: "it has left"
//      actions      finds what a clause tells the car to do    stop; go
//      targets      finds what a stop is for, as a mention     "the bus", of the kind vehicle/bus
//      statements   finds what another clause says, of what    it: "has left"
//      steps        gives each statement to an action, as a remark
//
// 2. scene/ takes those steps in order.
//      obligations  opens one for each new target              A: the bus
//      discourse    says what a pronoun stands for             it is the bus
//      coreference  says which obligation a mention is of      the bus is A
//      evidence     says what a remark shows                   "has left" is true for A
//      frames       writes the step down                       GO, with evidence that releases A
//
// Where a rule is unsure it gives no evidence, so that the verdict is insufficient and not a false contradiction.
import type { Clip } from '../clips.ts';
import type { Case, Event } from '../frames.ts';
import { FrameWriter } from './scene/frames.ts';
import { readSentence, type ReadStep } from './sentence/steps.ts';

/** Once the ego vehicle has been told to stop for a car, "the car" is that one. */
export function readScene(texts: readonly string[], read: (text: string) => readonly ReadStep[]) {
  let carIsAnother = false;
  return texts.map((text) => {
    let steps = read(text);
    carIsAnother ||= steps.some(
      ({ action, targets }) =>
        action?.subject !== 'unclear' &&
        targets.some(({ kind }) => kind === 'vehicle' || kind === 'vehicle/car'),
    );
    if (carIsAnother && steps.some(({ action }) => action?.subject === 'unclear'))
      steps = readSentence(text, true);
    return steps;
  });
}

/** `readings` are what `readScene` made of the clip's sentences. */
export function framesOf({ id, clipId, sentences }: Clip, readings: readonly (readonly ReadStep[])[]): Case {
  const writer = new FrameWriter();
  const events = sentences.map(({ text, time, qualityPass, rollout }, index): Event => {
    const [first, ...then] = writer.stepsOf(text, readings[index]);
    return {
      event_id: `e${index}`,
      timestamp_us: time,
      rollout,
      text,
      quality_pass: qualityPass,
      ...first,
      then: then.length > 0 ? then : undefined,
    };
  });
  return { case_id: id, clip_id: clipId, events };
}
