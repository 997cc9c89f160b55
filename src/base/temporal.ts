/** Node can be built without it. */
export const HAS_TEMPORAL = 'Temporal' in globalThis;

export const TEMPORAL_TYPES = (
  HAS_TEMPORAL
    ? ([
        'Duration',
        'Instant',
        'PlainDate',
        'PlainDateTime',
        'PlainMonthDay',
        'PlainTime',
        'PlainYearMonth',
        'ZonedDateTime',
      ] as const)
    : []
).map((name) => Temporal[name]);

/** The ISO 8601 text of a value of Temporal, if it is one. */
export const temporalText = (value: object) =>
  TEMPORAL_TYPES.find((type) => value instanceof type)?.prototype.toJSON.call(value);
