import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { output, root } from "../../../scripts/shell.mjs";
import { API, Project, STORY, TOLD } from "./project.js";

test("npm builds and installs the last commit from git", { timeout: 30 * 60_000 }, ({ skip }) => {
  skip(!process.env.CI, "it builds everything again, so it runs only when CI is set");
  const commit = output("git", ["rev-parse", "HEAD"]);
  skip(!commit, "this is not a git checkout");

  const project = new Project();
  onTestFinished(() => project.remove());
  project.run("npm", [
    "install",
    "--no-audit",
    "--allow-git=root",
    `git+${pathToFileURL(root).href.replace(/\/$/, "")}#${commit}`,
  ]);

  project.write({ "main.js": `import ${API} from "stateyard"; ${STORY} console.log(story);` });
  expect(project.run(process.execPath, ["main.js"])).toBe(TOLD);
});
