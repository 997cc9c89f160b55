const TYPES = [
  Temporal.Duration,
  Temporal.Instant,
  Temporal.PlainDate,
  Temporal.PlainDateTime,
  Temporal.PlainMonthDay,
  Temporal.PlainTime,
  Temporal.PlainYearMonth,
  Temporal.ZonedDateTime,
];

export const isTemporalPrototype = (prototype: object) => TYPES.some((type) => type.prototype === prototype);

/** The ISO 8601 text of a value of Temporal, if it is one. */
export const temporalText = (value: object) =>
  TYPES.find((type) => value instanceof type)?.prototype.toJSON.call(value);
