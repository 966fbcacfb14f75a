// Writes src/api/schema.d.ts from the server's OpenAPI document. With --check, only compares.
import { execFileSync } from "node:child_process";
import console from "node:console";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

const environments = ["../../.venv/bin/python", "../../.venv/Scripts/python.exe"].map(beside);
const python = process.env.PYTHON ?? environments.find(existsSync) ?? "python";
const program = `
import json
from conceptree_app.api.app import create_app
print(json.dumps(create_app().openapi()))`;
const document = JSON.parse(execFileSync(python, ["-c", program], { encoding: "utf8" }));

// A request's field that has a default may be left out. Responses mark theirs as required.
const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
const text = `// Written by \`npm run generate\` from the server's OpenAPI document. Do not edit.\n${types}`;
const target = beside("../src/api/schema.d.ts");

if (!process.argv.includes("--check")) writeFileSync(target, text);
else if (readFileSync(target, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error("src/api/schema.d.ts is out of date: run `npm run generate` in frontend/.");
  process.exitCode = 1;
}
