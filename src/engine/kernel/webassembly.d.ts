// Node's types leave WebAssembly to the DOM library, which has no other place here.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
    private readonly opaque: never;
  }
  class Memory {
    constructor(pages: { initial: number });
    readonly buffer: ArrayBuffer;
  }
  class Instance {
    constructor(module: Module);
    readonly exports: unknown;
  }
}
