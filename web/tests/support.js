// What the tests share: the native command, scratch folders, and the page in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, extname, join, resolve } from "node:path";

import { chromium } from "playwright-core";

export const PROJECT = resolve(import.meta.dirname, "../..");
export const DIST = join(PROJECT, "web/dist");
const LIFEGIF = process.env.LIFEGIF ?? join(PROJECT, "target/debug/lifegif");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A folder that goes when the test ends. */
export class Scratch {
  constructor(test) {
    this.folder = mkdtempSync(join(tmpdir(), "lifegif-web-"));
    test.after(() => rmSync(this.folder, { recursive: true }));
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  /** Runs a program here, with the native command first on the PATH. */
  run(program, ...words) {
    const env = { ...process.env, PATH: dirname(LIFEGIF) + delimiter + process.env.PATH };
    return spawnSync(program, words, { cwd: this.folder, env, encoding: "utf8" });
  }

  /** The same, for a program that must succeed. Returns what it printed. */
  ok(program, ...words) {
    const ran = this.run(program, ...words);
    assert.equal(ran.status, 0, `${program} ${words.join(" ")}: ${ran.error ?? ran.stderr}`);
    return ran.stdout;
  }
}

export function fileOf(path) {
  return { name: basename(path), bytes: readFileSync(path) };
}

/** Serves web/dist under a folder, as a plain server that does not know WebAssembly would. */
export async function serve() {
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/site\//, "") || "index.html";
    try {
      const body = readFileSync(join(DIST, basename(name)));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });

  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, address: `http://127.0.0.1:${server.address().port}/site/` };
}

export function startChromium() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}
