/** Node can be built without it. */
export const HAS_TEMPORAL = 'Temporal' in globalThis;

const TYPES = (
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

export const isTemporalPrototype = (prototype: object) => TYPES.some((type) => type.prototype === prototype);

/** The ISO 8601 text of a value of Temporal, if it is one. */
export const temporalText = (value: object) =>
  TYPES.find((type) => value instanceof type)?.prototype.toJSON.call(value);
