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

/** What the journeys need. Each program may go by several names. */
const OTHER_BROWSERS = {
  Firefox: { needs: [["firefox-esr", "firefox"]], packages: "firefox-esr" },
  WebKit: { needs: [["WebKitWebDriver"], ["xvfb-run"]], packages: "webkit2gtk-driver xvfb xauth" },
};

/**
 * The paths of a browser's programs if all are there, and what to say if not.
 * @param {keyof typeof OTHER_BROWSERS} name
 */
export function findBrowser(name) {
  const { needs, packages } = OTHER_BROWSERS[name];
  const found = needs.map((names) => findProgram(...names));
  const wanted = needs.map((names) => names.join(" or ")).join(" and ");
  return {
    programs: found.every(Boolean) ? found : undefined,
    advice: `The tests in ${name} need ${wanted} on PATH. On Debian: apt-get install ${packages}`,
  };
}
