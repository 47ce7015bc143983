// Runs one case in this process, and sends its results to run.mjs.
import { Bench } from "./harness.mjs";

const [suite, name] = process.argv.slice(2);
const bench = new Bench();
await (await import(suite)).default[name](bench);
process.send(bench.results, () => process.exit());
