// node scripts/optimise.mjs <in.wasm> <out.wasm>. Set STATEYARD_NAMES=1 to keep function names for a profiler.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const { Features } = binaryen;
/** Binaryen's type declarations leave this out. */
const { setBody } = /** @type {{ setBody(found: number, body: number): void }} */ (Reflect.get(binaryen, "Function"));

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
 * @param {Buffer} bytes
 * @param {boolean} keepNames For a profiler.
 */
function optimise(bytes, keepNames) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES);
  trapInPlace(module);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // The first kilobyte is the far end of Rust's stack. Knowing that lets constant offsets be folded into loads.
  binaryen.setLowMemoryUnused(true);
  // Big merged functions compress worse, and like functions compress better side by side.
  binaryen.setOneCallerInlineMaxSize(20);
  // The second round takes off another half a percent.
  for (let round = 0; round < 2; round++) {
    module.runPasses(["flatten", "rereloop"]);
    module.optimize();
    module.optimize();
  }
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
      setBody(found, module.if(module.i32.const(1), module.unreachable()));
    }
  }
  binaryen.setAlwaysInlineMaxSize(3);
  binaryen.setOneCallerInlineMaxSize(3);
  module.runPasses(["inlining"]);
}

const [input = "", output = ""] = process.argv.slice(2);
writeFileSync(output, optimise(readFileSync(input), Boolean(process.env.STATEYARD_NAMES)));
