// The playground in Chromium, used as a person would use it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { PROJECT, Scratch, serve, startChromium } from "./support.js";

const SMALL = "#size=16x12&frames=12&scale=8";

let site;
let browser;

before(async () => {
  site = await serve();
  browser = await startChromium();
});

after(async () => {
  await browser?.close();
  site.server.close();
});

/** Opens the page. The test fails if that logs an error, or asks for anything but its own files. */
async function open(t, hash = "", settings = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...settings });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(site.address) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  const page = await context.newPage();
  await page.goto(site.address + hash);
  await settled(page);
  return page;
}

function settled(page) {
  return page.locator("#stage[aria-busy=false]").waitFor();
}

async function type(page, name, text) {
  const input = page.locator(`#option-${name}`);
  await input.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
  await input.fill(text);
  await settled(page);
}

/** Downloads the picture, and returns the file's name in the scratch folder. */
async function download(page, title, scratch) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(".download[href]", { hasText: title }).click()]);
  const name = `downloaded-${file.suggestedFilename()}`;
  await file.saveAs(scratch.path(name));
  return name;
}

async function copied(page, language) {
  await page.getByRole("radio", { name: language }).check();
  await page.locator("#copy").click();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Asserts that the page's picture is the one that these arguments of the command make. */
async function assertShows(page, scratch, ...words) {
  await settled(page);
  scratch.ok("lifegif", "check", ...words, await download(page, "WebP", scratch));
}

async function dispatchDrop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...Buffer.from(bytes)]]);

  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Drops a file that the page will take. */
async function drop(page, name, bytes) {
  const before = page.url();
  await dispatchDrop(page, name, bytes);
  await page.waitForURL((url) => url.href !== before);
}

function pixels(page) {
  return page.locator("#picture").evaluate((canvas) => canvas.toDataURL());
}

test("it opens playing, and pauses, steps and scrubs", async (t) => {
  const page = await open(t);
  await page.getByText(/Frame \d\d+ of 120/).waitFor();

  await page.getByRole("button", { name: "Pause" }).click();
  await page.locator("#scrub").fill("50");
  await page.getByText("Frame 51 of 120 · generation 62").waitFor();
  const scrubbed = await pixels(page);

  await page.getByRole("button", { name: "Next frame" }).click();
  await page.getByText("Frame 52 of 120").waitFor();
  assert.notEqual(await pixels(page), scrubbed);

  await page.getByRole("button", { name: "Previous frame" }).click();
  await page.getByText("Frame 51 of 120").waitFor();
  assert.equal(await pixels(page), scrubbed);
});

test("with reduced motion it opens paused, on the command's first frame", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL, { reducedMotion: "reduce" });
  await page.getByText("Frame 1 of 12").waitFor();

  assert.equal(await page.locator("#play").getAttribute("aria-label"), "Play");
  scratch.write("shown.png", Buffer.from((await pixels(page)).split(",")[1], "base64"));
  scratch.ok("lifegif", "check", "--size", "16x12", "--frames", "1", "--scale", "8", "shown.png");
});

test("each download passes a check, has the size that it says, and comes again from the copied code", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL);
  await page.locator("#option-theme").selectOption("ocean");
  await type(page, "title", `-it's "$(touch x)"\\n\`é\``);
  await type(page, "mark", "1,2=red\n-1,3,4,2");
  await type(page, "p", "0.35");
  await page.getByLabel("Age", { exact: true }).check();
  await settled(page);

  for (const title of ["MP4", "SVG", "APNG", "WebP", "GIF"]) {
    const name = await download(page, title, scratch);
    const said = await page.locator(".download", { hasText: title }).locator(".size").textContent();
    assert.ok(Math.abs(parseFloat(said) - scratch.read(name).length / 1000) <= 0.5, `${title} ${said}`);

    scratch.ok("sh", "-c", await copied(page, "the command"));
    assert.ok(scratch.read(name.replace("downloaded-", "")).equals(scratch.read(name)), title);
    scratch.ok("lifegif", title === "MP4" ? "info" : "check", name);
  }
  assert.ok(!existsSync(scratch.path("x")));

  scratch.write("life.gif", "");
  scratch.ok("python3", "-c", await copied(page, "Python"));
  scratch.ok("lifegif", "diff", "life.gif", "downloaded-life.gif");

  scratch.write("lifegif.toml", await copied(page, "lifegif.toml"));
  scratch.ok("lifegif", "build", "--check");
});

test("every starting point plays, and a reload brings it back", async (t) => {
  const page = await open(t);

  for (const button of await page.locator(".start").all()) {
    await button.click();
    await settled(page);
    assert.equal(await page.locator("#notice").textContent(), "");
    const code = await page.locator("#code").textContent();

    await page.reload();
    await settled(page);
    assert.equal(await page.locator("#code").textContent(), code);
    assert.equal(await button.getAttribute("aria-current"), "true");
  }
});

test("an error stands beside its control, and the last good picture stays", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL);

  await type(page, "alive", "bleu");

  assert.match(await page.locator("#option-alive-error").textContent(), /bleu/);
  assert.equal(await page.locator("#option-alive").getAttribute("aria-invalid"), "true");
  await assertShows(page, scratch, "--size", "16x12", "--frames", "12", "--scale", "8");

  await type(page, "alive", "blue");
  assert.equal(await page.locator("#option-alive-error").textContent(), "");
});

test("an error stays with its cause while other options change, and the picture points to it", async (t) => {
  const page = await open(t, SMALL);

  await type(page, "pattern", "glidr");
  await type(page, "fps", "10");

  assert.match(await page.locator("#option-pattern-error").textContent(), /glidr/);
  assert.equal(await page.locator("#option-fps-error").textContent(), "");
  await page.getByRole("button", { name: "Go to Pattern" }).click();
  assert.equal(await page.evaluate(() => document.activeElement.id), "option-pattern");
});

test("what only some formats refuse is noted, and what all refuse is an error", async (t) => {
  const page = await open(t, SMALL);

  await type(page, "fps", "90");
  await page.locator("#code", { hasText: "life.mp4" }).waitFor();
  assert.match(await page.locator("#download-notes").textContent(), /^GIF/);

  await type(page, "fps", "10");
  await page.locator("#code", { hasText: "life.gif" }).waitFor();

  await type(page, "max-bytes", "10");
  await page.locator("#option-max-bytes-error", { hasText: "cannot be met" }).waitFor();
});

test("a starting point's options make way for the user's, and the user's own do not", async (t) => {
  const page = await open(t, `${SMALL}&fps=10`);

  await type(page, "duration", "1s");
  await type(page, "duration", "");
  assert.equal(await page.locator("#option-frames").inputValue(), "12");

  await type(page, "duration", "3s");
  assert.equal(await page.locator("#option-frames").inputValue(), "");
  assert.equal(await page.locator("#code").textContent(), "lifegif --size 16x12 --fps 10 --duration 3s --scale 8 life.gif");

  await type(page, "pixels", "320x240");
  assert.equal(await page.locator("#option-scale").inputValue(), "");

  await type(page, "fps", "20");
  await type(page, "frames", "7");
  assert.match(await page.locator("#option-frames-error").textContent(), /keep two/);
});

test("Back returns from a starting point to the work before it", async (t) => {
  const page = await open(t, SMALL);
  await type(page, "title", "Mine");

  await page.getByRole("button", { name: "Spaceship" }).click();
  await page.waitForURL(/hwss/);
  await page.goBack();

  await page.locator("#code", { hasText: "--title Mine" }).waitFor();
});

test("an option takes the place of its rival", async (t) => {
  const page = await open(t, `${SMALL}&delay=80`);

  await type(page, "fps", "10");

  assert.equal(await page.locator("#code").textContent(), "lifegif --size 16x12 --frames 12 --fps 10 --scale 8 life.gif");
});

test("a glider is drawn with the keyboard, a mouse and a finger, and a slip is undone", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL, { hasTouch: true });
  await page.getByRole("button", { name: "Draw", exact: true }).press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");

  for (const key of ["Space", "ArrowRight", "ArrowDown", "Space", "ArrowRight", "Space", "Control+z"]) {
    await page.keyboard.press(key);
  }
  await settled(page);
  assert.equal(await page.locator("#option-pattern").inputValue(), "o$bo!");

  // The keyboard began in the middle of the board.
  const box = await page.locator("#board").boundingBox();
  const shape = await page.locator("#board").evaluate((board) => board.style.aspectRatio);
  const [columns, rows] = shape.split("/").map(Number);
  const side = box.width / columns;
  const at = (x, y) => [box.x + ((columns >> 1) + x + 0.5) * side, box.y + ((rows >> 1) + y + 0.5) * side];

  await page.mouse.move(...at(-1, 2));
  await page.mouse.down();
  await page.mouse.move(...at(1, 2));
  await page.mouse.up();
  await page.touchscreen.tap(...at(5, 5));
  await page.locator("#option-pattern").evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.locator("#option-pattern").inputValue(), "bo$2bo$3o3$6bo!");

  await page.getByRole("button", { name: "Undo" }).click();
  await assertShows(page, scratch, "--pattern", "glider", "--auto");
});

test("drawing keeps a pattern's rule, follows a file that is dropped again, and can all be undone", async (t) => {
  const page = await open(t, SMALL);
  const board = page.locator("#board");
  await page.getByRole("button", { name: "Draw", exact: true }).click();

  await drop(page, "a.rle", "x = 1, y = 1\no!");
  await drop(page, "a.rle", "x = 3, y = 3, rule = B36/S23\n3o$obo$3o!");
  await page.locator("#board[aria-busy=false]").waitFor();
  await board.press("Space");
  await page.locator("#code", { hasText: /--pattern '.*3o/ }).waitFor();
  assert.equal(await page.locator("#option-rule").inputValue(), "B36/S23");

  await board.press("Control+z");
  await page.locator("#code", { hasText: "--pattern a.rle" }).waitFor();

  await page.getByRole("button", { name: "Clear" }).click();
  await page.locator("#code", { hasText: "--pattern '!'" }).waitFor();

  await drop(page, "wire.rle", "x = 3, y = 1, rule = WireWorld\nCAB!");
  await page.getByText("this one has more than two states").waitFor();
});

test("a file that is of no use changes nothing", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL);

  await dispatchDrop(page, "notes.txt", "Buy milk, and ring the plumber.");
  await page.locator("#notice", { hasText: /^notes\.txt/ }).waitFor();

  assert.ok(page.url().endsWith(SMALL));
  await assertShows(page, scratch, "--size", "16x12", "--frames", "12", "--scale", "8");
});

test("a typed list is a board, and an array of frames is a recording", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL);

  const list = "[[0,1,0,0],[0,1,0,0],[0,1,0,0]]";
  scratch.write("b.json", list);
  await page.getByLabel("Paste a pattern").fill(list);
  await page.keyboard.press("Enter");
  await assertShows(page, scratch, "--board", "b.json", "--auto");

  scratch.ok("lifegif", "--size", "9", "--frames", "4", "run.npy");
  await drop(page, "run.npy", scratch.read("run.npy"));
  await assertShows(page, scratch, "--replay", "run.npy", "--auto");
});

test("a pattern is picked, pasted or dropped, and so is a board", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, `${SMALL}&theme=paper`);

  await page.getByLabel("Built-in pattern").selectOption("pulsar");
  await assertShows(page, scratch, "--pattern", "pulsar", "--auto", "--theme", "paper");

  await page.evaluate(() => navigator.clipboard.writeText("#N Toad\r\nx = 4, y = 2\r\nb3o$3o!\r\n"));
  await page.getByLabel("Paste a pattern").press("Control+v");
  await assertShows(page, scratch, "--pattern", "b3o$3o!", "--auto", "--theme", "paper");

  for (const [name, flag, text] of [["my ship.cells", "--pattern", ".O.\n..O\nOOO\n"], ["b.csv", "--board", "0,1,0,0\n0,1,0,0\n0,1,0,0\n0,0,0,0\n"]]) {
    scratch.write(name, text);
    await drop(page, name, text);
    await page.reload();
    await assertShows(page, scratch, flag, name, "--auto", "--theme", "paper");
  }
});

test("a dropped picture brings back its recipe", async (t) => {
  const scratch = new Scratch(t);
  const page = await open(t, SMALL);
  scratch.ok("lifegif", "acorn", "--frames", "9", "--trail", "3", "--mark", "0,0", "--mark", "2,2", "named.gif");
  scratch.ok("lifegif", "--image", join(PROJECT, "tests/compatibility/v1/seed.png"), "--frames", "5", "--title", "Hi", "cells.webp");

  for (const name of ["named.gif", "cells.webp"]) {
    await drop(page, name, scratch.read(name));
    await settled(page);

    scratch.ok("lifegif", "diff", name, await download(page, "GIF", scratch));
    scratch.ok("sh", "-c", await copied(page, "the command"));
    scratch.ok("lifegif", "diff", name, "life.gif");
  }
  assert.equal(await page.locator("#option-frames").inputValue(), "5");

  await type(page, "title", "");
  await assertShows(page, scratch, "--from", "cells.webp", "--title", "");
});

test("a link's text stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const link = new URLSearchParams({ frames: "2", title: `${markup}\x1b[201~`, [markup]: "1" });
  const page = await open(t, `#${link}`);

  assert.equal(await page.locator("#code").textContent(), `lifegif --frames 2 --title '${markup}[201~' life.gif`);
  assert.ok((await page.locator("#notice").textContent()).endsWith(markup));

  await type(page, "pattern", markup);
  assert.equal(await page.locator("main img").count(), 0);
});

test("a job that is too large is refused with its command", async (t) => {
  for (const [hash, flags] of [
    ["#frames=1000000", "--frames 1000000"],
    ["#size=1000&scale=16&frames=1", "--size 1000 --frames 1 --scale 16"],
    ["#size=60000&scale=1%2F100&max-memory=9GB", "--size 60000 --scale 1/100"],
  ]) {
    const page = await open(t, hash);

    assert.match(await page.locator("#notice").textContent(), /too large for a browser/);
    assert.equal(await page.locator("#notice code").textContent(), `lifegif ${flags} life.gif`);
  }
});

test("a newer change cancels work that would never end, and so does the clock", async (t) => {
  const page = await open(t, "#size=200&frames=4");
  const endless = "1e15";
  await page.getByText("Time", { exact: true }).click();
  await type(page, "rule", "B2/S");

  await page.locator("#option-skip").fill(endless);
  await page.waitForURL(/skip=1e15/);
  await type(page, "skip", "3");
  assert.match(await page.locator("#code").textContent(), /--skip 3/);

  await page.clock.install();
  await page.locator("#option-skip").fill(endless);
  await page.waitForURL(/skip=1e15/);
  await page.clock.fastForward(21_000);
  await page.getByText("it takes over 20 seconds").waitFor();
});

test("on a phone nothing sticks out, and every control has a name", async (t) => {
  const page = await open(t, "", { viewport: { width: 360, height: 740 }, isMobile: true, colorScheme: "dark" });
  await page.getByRole("button", { name: "Draw", exact: true }).click();
  await page.locator("details").evaluateAll((groups) => groups.forEach((group) => group.setAttribute("open", "")));

  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  const names = await page.locator("input, select, textarea, button").evaluateAll((controls) =>
    controls.map((control) => control.ariaLabel ?? (control.labels[0] ?? control).textContent.trim()),
  );
  assert.ok(names.length > 80 && !names.includes(""), names.join());
});
