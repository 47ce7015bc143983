import { existsSync, readFileSync } from "node:fs";
import { announce, findProgram, run, runPackage } from "./shell.mjs";

const systemChromium = () =>
  process.env.STATEYARD_CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome");

const isDebian = () => existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

/** Playwright's launch options: the system's Chromium if there is one, else Playwright's own. */
export const chromiumOptions = () => ({ executablePath: systemChromium() });

export async function installChromium() {
  if (systemChromium()) return;
  const { chromium } = await import("@playwright/test");
  if (existsSync(chromium.executablePath())) return;

  announce("Installing Chromium for the browser tests");
  // Ubuntu's package is only a pointer to a snap.
  if (process.getuid?.() === 0 && isDebian()) {
    run("apt-get", ["update"]);
    run("apt-get", ["install", "-y", "chromium"], { DEBIAN_FRONTEND: "noninteractive" });
  } else {
    runPackage("@playwright/test/cli.js", ["install", "chromium"]);
  }
}
