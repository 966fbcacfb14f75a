import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

test("the generated types are those of the server's routes", { timeout: 120_000 }, () => {
  const check = spawnSync(process.execPath, ["scripts/generate.js", "--check"], {
    encoding: "utf8",
  });
  expect(check.status, check.stderr).toBe(0);
});
