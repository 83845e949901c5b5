// Times the module in node, for the benchmark in ../examples/bench.
//
// Usage: node bench.js ROUNDS FORMAT NAME=VALUE...
// It writes the seconds of the first call, and the median of the later ones, to out/seconds.

import { writeFileSync } from "node:fs";

/** @type {typeof import("./page/lifegif.js")} */
const { render } = await import(new URL("dist/lifegif.js", import.meta.url).href);

const [rounds, format, ...pairs] = process.argv.slice(2);
const options = Object.fromEntries(pairs.map((pair) => pair.split("=")));

/** @returns {Promise<number>} In seconds. */
async function timeCall() {
  const start = performance.now();
  await render(options, format);
  return (performance.now() - start) / 1000;
}

const first = await timeCall();

const later = [];
while (later.length < Number(rounds)) {
  later.push(await timeCall());
}
later.sort((one, other) => one - other);

writeFileSync("out/seconds", `${first} ${later[later.length >> 1]}`);
