// The starting points. Each makes a picture of the gallery, and a test holds it to that.

/** @import { Options } from "./types.js" */

/**
 * @typedef {object} Start
 * @property {string} title
 * @property {string} picture Its name in the gallery.
 * @property {string} [focus] The side that its small picture keeps, if that is not the middle.
 * @property {Options} options
 */

/** @type {Start[]} */
export const STARTS = [
  {
    title: "Embers",
    picture: "soup.webp",
    options: {
      size: "96x54", p: "0.3", seed: "7", skip: "12", frames: "120", fps: "12.5",
      scale: "6", theme: "ember", gap: "1", trail: "10", age: "true",
    },
  },
  {
    title: "Banner",
    picture: "loop.webp",
    focus: "left",
    options: {
      pixels: "1280x320", scale: "10", gap: "2", p: "0.3", seed: "26", skip: "30",
      fps: "10", duration: "6s", crossfade: "1.5s",
      alive: "light-dark(#2da44e, #3fb950)", "font-color": "light-dark(#1f2328, #e6edf3)",
      title: "lifegif\\nThe Game of Life, as pictures", "title-at": "left",
    },
  },
  {
    title: "Glider gun",
    picture: "gun.gif",
    focus: "top",
    options: { pattern: "gosper-gun", seamless: "true", fps: "12.5", scale: "10", theme: "lifewiki" },
  },
  {
    title: "A word",
    picture: "banner-dark.webp",
    options: {
      text: "lifegif", size: "140x40", edges: "dead", frames: "40", fps: "12.5",
      direction: "bounce", "hold-first": "3000", scale: "6", gap: "1", trail: "5",
    },
  },
  {
    title: "Spaceship",
    picture: "spaceship.webp",
    options: {
      pattern: "hwss", size: "32x13", seamless: "true", tween: "6", fps: "40",
      scale: "18", theme: "ocean", grid: "#12293d", shape: "rounded", gap: "1", trail: "10",
    },
  },
  {
    title: "Fireworks",
    picture: "generations.webp",
    options: {
      rule: "fireworks", size: "144x81", seed: "2", skip: "60", frames: "120", fps: "12.5",
      scale: "4", theme: "neon",
    },
  },
  {
    title: "Social card",
    picture: "card.png",
    options: {
      pixels: "1280x640", scale: "16", p: "0.3", skip: "20", frames: "1",
      theme: "ocean", shape: "rounded", gap: "2", trail: "6",
      title: "Conway’s Game of Life\\nFour rules, and all that follows from them",
    },
  },
  {
    title: "Tour",
    picture: "tour.webp",
    options: {
      pattern: "gosper-gun", pixels: "560x315", fps: "20", theme: "ocean", grid: "#12293d", font: "sans",
      stop: [
        "view=-2,-3,40,18 hold=1s caption=Two queen bees shuttle between two blocks",
        "generation=30 caption=Two queen bees shuttle between two blocks",
        "generation=50 view=10,-1,24,13 hold=1s caption=Where they meet, a glider is born",
        "generation=360 view=fit move=4s hold=1s caption=Another leaves every 30 generations",
      ],
    },
  },
];
