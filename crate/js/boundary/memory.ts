let owner: WebAssembly.Memory | undefined;
let numbers: Float64Array = new Float64Array(0);

/** The whole memory as numbers. Ask again after anything that may have grown it, which empties every view. */
export function numbers_of(memory: WebAssembly.Memory): Float64Array {
  if (memory !== owner || numbers.length === 0) [owner, numbers] = [memory, new Float64Array(memory.buffer)];
  return numbers;
}
