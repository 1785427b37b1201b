/** Draws the sketch again, stroke by stroke. It only hides and shows: the sketch itself is untouched. */
/** @import {App} from "../app.js" */
/** @import {Stroke} from "../ink/types.js" */
import { styleOf } from "../canvas/paint.js";
import { clamp } from "../ink/geometry.js";
import { button, h } from "../ui/dom.js";

/** For a stroke without times, and the bounds for one with them. */
const STROKE_MS = { untimed: 350, least: 60, most: 1500 };
/** Real pauses can last days. */
const PAUSE_MS = 120;
/** A long sketch is sped up to fit. */
const LONGEST_REPLAY_MS = 20_000;

/** @type {Replay | undefined} */
let current;

/** @param {App} app */
export function replay(app) {
  current?.close();
  app.emit("inkNeeded", undefined);
  const bounds = app.sketch.bounds();
  if (bounds) app.view.reveal(bounds);
  current = new Replay(app);
}

class Replay {
  /** How many strokes are shown whole. */
  #shown = 0;
  /** How long the pen has been on the next one. */
  #elapsed = 0;
  #frame = 0;
  #app;
  #strokes;
  #speed;
  #stopFollowing;
  #play = button({ label: "Play", icon: "play", iconOnly: true, onClick: () => this.#start() });
  #pause = button({ label: "Pause", icon: "pause", iconOnly: true, onClick: () => this.#stop() });
  #slider;
  #bar;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#strokes = app.sketch.strokes;
    const total = this.#strokes.reduce((sum, stroke) => sum + durationOf(stroke) + PAUSE_MS, 0);
    this.#speed = Math.max(1, total / LONGEST_REPLAY_MS);
    const oninput = () => this.#stepTo(this.#slider.valueAsNumber);
    this.#slider = h("input", {
      type: "range",
      min: 0,
      max: this.#strokes.length,
      value: 0,
      "aria-label": "Strokes shown",
      oninput,
    });
    this.#bar = h(
      "div",
      { class: "bar replay", role: "group", "aria-label": "Replay" },
      this.#play,
      this.#pause,
      button({ label: "Previous stroke", icon: "left", iconOnly: true, onClick: () => this.#stepTo(this.#shown - 1) }),
      this.#slider,
      button({ label: "Next stroke", icon: "right", iconOnly: true, onClick: () => this.#stepTo(this.#shown + 1) }),
      button({ label: "End replay", icon: "close", iconOnly: true, onClick: () => this.close() }),
    );
    app.slots.bars.append(this.#bar);
    const positions = new Map(this.#strokes.map(({ id }, position) => [id, position]));
    app.surface.setFilter("replay", ({ id }) => (positions.get(id) ?? 0) < this.#shown);
    this.#stopFollowing = [app.on("change", () => this.close()), app.on("sketch", () => this.close())];
    this.#start();
  }

  close() {
    this.#stop();
    for (const stop of this.#stopFollowing) stop();
    this.#app.surface.showWet(null);
    this.#app.surface.setFilter("replay", null);
    this.#bar.remove();
    current = undefined;
  }

  #start() {
    if (this.#shown === this.#strokes.length) this.#show(0);
    this.#swap(this.#play, this.#pause);
    /** @type {number | undefined} */
    let before;
    const tick = (/** @type {number} */ now) => {
      this.#frame = requestAnimationFrame(tick);
      // The wet layer is the pen's while a person is using it.
      if (!this.#app.surface.drawing) this.#advance((now - (before ?? now)) * this.#speed);
      before = now;
    };
    this.#frame = requestAnimationFrame(tick);
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    this.#swap(this.#pause, this.#play);
  }

  /** @param {HTMLElement} leaving @param {HTMLElement} coming */
  #swap(leaving, coming) {
    const focused = document.activeElement === leaving;
    [leaving.hidden, coming.hidden] = [true, false];
    if (focused) coming.focus();
  }

  /** @param {number} count */
  #stepTo(count) {
    this.#stop();
    this.#show(clamp(count, 0, this.#strokes.length));
  }

  /** @param {number} milliseconds */
  #advance(milliseconds) {
    let [count, elapsed] = [this.#shown, this.#elapsed + milliseconds];
    while (count < this.#strokes.length && elapsed >= PAUSE_MS + durationOf(this.#strokes[count])) {
      elapsed -= PAUSE_MS + durationOf(this.#strokes[count++]);
    }
    this.#show(count, elapsed);
    if (count === this.#strokes.length) this.#stop();
  }

  /** @param {number} count */
  #show(count, elapsed = 0) {
    const { surface, sketch } = this.#app;
    const changed = this.#strokes.slice(Math.min(count, this.#shown), Math.max(count, this.#shown));
    [this.#shown, this.#elapsed, this.#slider.valueAsNumber] = [count, elapsed, count];
    surface.repaint(changed);
    surface.paintNow();
    const next = this.#strokes[count];
    const style = next && elapsed > PAUSE_MS && styleOf(sketch, next, surface.look);
    surface.lift(style ? [[beginningOf(next, (elapsed - PAUSE_MS) / durationOf(next)), style]] : []);
  }
}

/** @param {Stroke} stroke */
function durationOf({ t }) {
  return t ? clamp(t[t.length - 1] - t[0], STROKE_MS.least, STROKE_MS.most) : STROKE_MS.untimed;
}

/** The stroke as it was when this share of its time had passed. @param {Stroke} stroke @param {number} share */
function beginningOf({ x, y, t, pressure, zoom }, share) {
  const now = t && t[0] + share * (t[t.length - 1] - t[0]);
  const count = Math.max(1, t ? t.filter((time) => time <= Number(now)).length : Math.ceil(share * x.length));
  return { x: x.slice(0, count), y: y.slice(0, count), pressure: pressure?.slice(0, count), zoom };
}
