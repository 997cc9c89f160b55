declare module '*.peggy' {
  /** Throws a SyntaxError with a location. `locate` maps offsets in the text to those that nodes carry. */
  export function parse(
    text: string,
    options: { startRule: string; locate: (offset: number) => number },
  ): unknown;
}
