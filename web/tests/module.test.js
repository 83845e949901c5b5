// The module in node makes what the command makes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { render } from "../dist/lifegif.js";
import { STARTS } from "../dist/starts.js";
import { DIST, PROJECT, Scratch, fileOf } from "./support.js";

const RELEASES = ["v1", "2f62ccf"].map((name) => join(PROJECT, "tests/compatibility", name));
const REPEATABLE = ["place", "mark", "label"];

test("all of it is under 2.5 MB gzipped", () => {
  let bytes = 0;
  for (const name of readdirSync(DIST)) {
    bytes += gzipSync(readFileSync(join(DIST, name))).length;
  }
  assert.ok(bytes < 2_500_000, `${bytes} bytes`);
});

test("every format has the command's bytes", async (t) => {
  const scratch = new Scratch(t);

  for (const format of ["gif", "apng", "webp", "svg", "mp4", "y4m", "npy"]) {
    scratch.ok("lifegif", "--size", "64", "--p", "0.2", "--frames", "120", "--scale", "5", `a.${format}`);

    const bytes = await render({ size: 64, p: 0.2, frames: 120, scale: 5, theme: undefined }, format);
    assert.ok(scratch.read(`a.${format}`).equals(bytes), format);
  }
});

test("numbers beyond 32 bits give the command's pixels", async (t) => {
  const scratch = new Scratch(t);

  for (const step of [2n ** 32n, 9000000001n]) {
    scratch.ok("lifegif", "gosper-gun", "--camera", "zoom", "--frames", "8", "--step", `${step}`, "a.gif");

    const bytes = await render({ pattern: "gosper-gun", camera: "zoom", frames: 8, step }, "gif");
    assert.ok(scratch.read("a.gif").equals(bytes), `${step}`);
  }
});

test("bad options reject with the command's message, and do no harm to the next call", async (t) => {
  const scratch = new Scratch(t);

  for (const [name, value] of [["frames", "0"], ["theme", "embre"], ["pattern", "glidr"], ["fps", "90"]]) {
    const said = scratch.run("lifegif", `--${name}`, value, "a.gif").stderr;
    const message = said.trim().replace("error: ", "").replace("a.gif", "the output");
    await assert.rejects(render({ [name]: value }, "gif"), { message });
  }

  await assert.rejects(render({ sise: 8 }, "gif"), /unknown option 'sise'.*size/);
  await assert.rejects(render({ size: [8, 9] }, "gif"), /one value, not a list/);
  await assert.rejects(render({ pattern: {} }, "gif"), TypeError);
  await assert.rejects(render({ board: "Cargo.toml" }, "gif"), /Cargo.toml/);
  await assert.rejects(render({}, "jpeg"), /unknown format/);
  await assert.rejects(render({}, "webm"), /ffmpeg/);
  assert.ok((await render({ frames: 1 }, "png")).length > 0);
});

test("the starting points are the gallery's pictures", async (t) => {
  const scratch = new Scratch(t);

  for (const { picture, options } of STARTS) {
    scratch.write(picture, await render(options, extname(picture).slice(1)));
    scratch.ok("lifegif", "diff", join(PROJECT, "output", picture), picture);
  }
});

test("pictures of earlier releases come again from their recipes", async (t) => {
  const scratch = new Scratch(t);
  let count = 0;

  for (const release of RELEASES) {
    for (const name of readdirSync(join(release, "pictures")).filter(extname)) {
      const stored = join(release, "pictures", name);
      scratch.write(name, await render({ from: fileOf(stored) }, extname(name).slice(1)));
      scratch.ok("lifegif", "diff", stored, name);
      count += 1;
    }
  }
  assert.equal(count, 37);
});

/** The font that some rows of the tables name. It is in a crate that lifegif depends on. */
function italicFont() {
  const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--locked"], { cwd: PROJECT, maxBuffer: 1e8 });
  const crate = JSON.parse(metadata).packages.find(({ name }) => name === "damascene-fonts-inter");

  const folder = dirname(crate.manifest_path);
  return join(folder, readdirSync(folder, { recursive: true }).find((name) => /Italic\.ttf$/.test(name)));
}

/** The module's options for these flags of the command, whose files are in the scratch folder. */
function optionsOf(words, scratch) {
  const options = {};
  for (const [place, word] of words.entries()) {
    const [, name, joined] = word.match(/^--([a-z-]+)(?:=(.*))?$/s) ?? [];
    if (name) {
      const next = words[place + 1] ?? "--";
      const text = joined ?? (next.startsWith("--") ? "true" : next);
      const value = extname(text) && existsSync(scratch.path(text)) ? fileOf(scratch.path(text)) : text;
      options[name] = REPEATABLE.includes(name) ? [...(options[name] ?? []), value] : value;
    }
  }

  // The module has no folders to look in, and makes one file.
  if (options["rule-dir"]) {
    options.rule = fileOf(scratch.path(`${options["rule-dir"]}/${options.rule}.rule`));
  }
  return { ...options, "rule-dir": null, plot: null };
}

// The tests in Rust hold the command to the released pixels of these same rows.
test("the option combinations of earlier releases give the command's pixels", async (t) => {
  const scratch = new Scratch(t);
  cpSync(italicFont(), scratch.path("italic.ttf"));
  let count = 0;

  for (const release of RELEASES) {
    cpSync(release, scratch.folder, { recursive: true });

    for (const row of scratch.read("renders.tsv").toString().trim().split("\n")) {
      const words = row.split("\t")[1].match(/(?:'[^']*'|[^ '])+/g).map((word) => word.replaceAll("'", ""));
      const output = words.at(-1);
      scratch.ok("lifegif", ...words);

      const bytes = await render(optionsOf(words.slice(0, -1), scratch), extname(output).slice(1));
      if (!scratch.read(output).equals(bytes)) {
        assert.ok(row.includes("--optimize") && output === "a.png", row);
        scratch.ok("lifegif", "diff", output, scratch.write("module.png", bytes));
      }
      count += 1;
    }
  }
  assert.equal(count, 700);
});
