import binaryen from "binaryen";

const { Features } = binaryen;

/** What rustc may emit, and every browser with SIMD runs. */
const FEATURES =
  Features.SIMD128 |
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.NontrappingFPToInt |
  Features.SignExt |
  Features.ReferenceTypes |
  Features.Multivalue |
  Features.MutableGlobals;

const PANICS =
  /^(core|std|alloc)\b.*(::panicking::|_fail(ed|_rt)?\b|panic_already|handle_(alloc_)?error|capacity_overflow)/;

/**
 * Makes a module smaller and faster. It must still have its names.
 * @param {Uint8Array} bytes
 * @param {boolean} keepNames For a profiler.
 */
export function optimise(bytes, keepNames = false) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES);
  trapInPlace(module);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Big merged functions compress worse, and like functions compress better side by side.
  binaryen.setOneCallerInlineMaxSize(20);
  module.runPasses(["flatten", "rereloop"]);
  module.optimize();
  module.optimize();
  module.runPasses(["reorder-functions-by-name", "strip-producers", "strip-target-features"]);
  binaryen.setDebugInfo(keepNames);
  const optimised = module.emitBinary();
  module.dispose();
  return optimised;
}

/**
 * A panic in wasm ends in a trap, and its message goes nowhere. Every check stays, but traps where it stands, which
 * leaves out the code that words the message.
 * @param {binaryen.Module} module
 */
function trapInPlace(module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const found = module.getFunctionByIndex(index);
    const { name, body, results } = binaryen.getFunctionInfo(found);
    // Binaryen does not inline a bare `unreachable`.
    if (body && results === binaryen.none && PANICS.test(name)) {
      binaryen.Function.setBody(found, module.if(module.i32.const(1), module.unreachable()));
    }
  }
  binaryen.setAlwaysInlineMaxSize(3);
  binaryen.setOneCallerInlineMaxSize(3);
  module.runPasses(["inlining"]);
}
