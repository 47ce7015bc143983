// Firefox and WebKit behind the same few calls. Playwright drives only builds of its own, which not every machine can get.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import puppeteer from "puppeteer-core";
import { By, Capabilities, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const WINDOW = { width: 1280, height: 900 };
const PATIENCE_MS = 60_000;

export async function startFirefox([executablePath]) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: WINDOW,
    timeout: PATIENCE_MS,
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  return {
    visit: (url) => page.goto(url),
    reload: () => page.reload(),
    click: (selector) => page.locator(selector).click(),
    enter: (text) => page.keyboard.type(`${text}\n`),
    evaluate: (script, argument) => page.evaluate(script, argument),
    close: () => browser.close(),
  };
}

/** WebKitGTK has no headless mode, so it gets a virtual screen. */
export async function startWebKit([webDriver, xvfbRun]) {
  const port = await findFreePort("127.0.0.1");
  const home = mkdtempSync(path.join(tmpdir(), "stateyard-webkit-"));
  const server = spawn(
    xvfbRun,
    ["--auto-servernum", "--server-args=-screen 0 1400x1000x24", webDriver, `--port=${port}`],
    {
      env: { ...process.env, XDG_CACHE_HOME: home, XDG_DATA_HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
      stdio: "ignore",
      // A process group of its own, so that the screen and the browser end with it.
      detached: true,
    },
  );
  function stop() {
    process.kill(-server.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, PATIENCE_MS);
    const driver = WebDriver.createSession(new Executor(new HttpClient(url)), new Capabilities());
    await driver.manage().setTimeouts({ implicit: PATIENCE_MS, script: PATIENCE_MS });
    await driver.manage().window().setRect(WINDOW);
    return { ...overWebDriver(driver), close: () => driver.quit().finally(stop) };
  } catch (error) {
    stop();
    throw error;
  }
}

function overWebDriver(driver) {
  return {
    visit: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    click: (selector) => driver.findElement(By.css(selector)).click(),
    enter: (text) => driver.actions().sendKeys(text, Key.ENTER).perform(),
    evaluate: (script, argument) => driver.executeScript(script, argument),
  };
}
