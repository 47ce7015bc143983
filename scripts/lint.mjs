import { installWasmTarget, WASM_TARGET } from "./setup.mjs";
import { announce, run, runPackage } from "./shell.mjs";

// The TypeScript is checked against the declarations of the wasm.
run(process.execPath, ["scripts/build.mjs", "--no-site"]);
installWasmTarget();

announce("rustfmt");
run("cargo", ["fmt", "--all", "--check"]);

announce("Clippy");
const strictly = ["--locked", "--", "-D", "warnings"];
run("cargo", ["clippy", "--all-features", "--all-targets", ...strictly]);
// Each wasm file has its own features, and so its own dead code. Tests run natively only.
for (const features of ["", "world", "tools"]) {
  run("cargo", ["clippy", "--target", WASM_TARGET, "--features", features, ...strictly]);
}

announce("Prettier");
runPackage("prettier/bin/prettier.cjs", ["--check", "--log-level", "warn", "."]);

announce("ESLint");
runPackage("eslint/bin/eslint.js", ["--max-warnings", "0", "."]);

announce("TypeScript");
runPackage("typescript/bin/tsc", []);
