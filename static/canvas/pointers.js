/** Decides what each pointer is doing: using the tool, moving the view, or resting. One gesture runs at a time. */

/** @import {Point} from "../ink/types.js" */
/** @import {Surface} from "./surface.js" */
import { boxAround, centreOf, distance } from "../ink/geometry.js";
import { eraser } from "../tools/eraser.js";
import { pan } from "../tools/pan.js";
import { fingersDraw } from "./palm.js";

/**
 * One reading of a pointer, in page units.
 * @typedef {Point & {screen: Point, t: number, pressure: number, tiltX: number, tiltY: number, pointer: string, shift: boolean}} Sample
 */

/**
 * What a tool does between pointer-down and pointer-up.
 * @typedef {object} Gesture
 * @property {(samples: Sample[]) => void} move
 * @property {(lift?: Sample) => void} end without a sample if the pointer was lost
 * @property {() => void} cancel leaves no trace
 */

/** @typedef {{point: Point, client: Point, reach: number, stroke?: import("../ink/types.js").Stroke, tool: string, pointer: string, shift: boolean}} Tap */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {(first: Sample, surface: Surface) => Gesture} begin
 * @property {(tap: Tap, surface: Surface) => void} [tap] takes the place of a gesture that went nowhere
 * @property {string} [label]
 * @property {string} [icon]
 * @property {string} [keys]
 * @property {string} [hint]
 * @property {string} [cursor]
 */

const BUTTON = { main: 0, middle: 1, eraser: 5 };
/** The eraser end's bit in `buttons`. */
const ERASER_PRESSED = 32;
/** A press that strays less than this many pixels is a tap. */
const TAP_SLOP = { touch: 10, other: 5 };
/** A second finger this long after the first is a hand coming to rest, not a pinch. */
const PINCH_WINDOW_MS = 1000;

export class Pointers {
  #surface;
  /** @type {{id: number, tool: Tool, gesture: Gesture, first: Sample, strayed: boolean} | undefined} */
  #active;
  /** @type {Map<number, Point>} fingers on the glass, apart from those that landed while a pen was down */
  #fingers = new Map();
  #origin = { left: 0, top: 0 };
  /** When the last gesture ended. */
  liftedAt = 0;

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      canvas.addEventListener(type, (event) => this.#up(event));
    }
  }

  get busy() {
    return !!this.#active;
  }

  /** Ends the gesture in hand as if its pointer had been lost. */
  finish() {
    this.#release()?.gesture.end();
  }

  cancel() {
    this.#release()?.gesture.cancel();
  }

  #release() {
    const active = this.#active;
    this.#active = undefined;
    this.liftedAt = performance.now();
    if (active) queueMicrotask(() => this.#surface.emit("up", undefined));
    return active;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#origin = this.#surface.canvas.getBoundingClientRect();
    const first = this.#sample(event, event);
    const tool = event.pointerType === "touch" ? this.#fingerLands(event, first) : this.#tipLands(event);
    if (!tool) return;
    // Events made by a script name no real pointer, and capturing one throws.
    if (event.isTrusted) this.#surface.canvas.setPointerCapture(event.pointerId);
    this.#surface.emit("down", tool);
    this.#active = { id: event.pointerId, tool, gesture: tool.begin(first, this.#surface), first, strayed: false };
  }

  /** A pen or a mouse takes over from any finger: what that finger did was the palm's doing. @param {PointerEvent} event */
  #tipLands({ button, buttons }) {
    const erasing = button === BUTTON.eraser || buttons & ERASER_PRESSED;
    if (!erasing && button !== BUTTON.main && button !== BUTTON.middle) return;
    if (this.#active?.first.pointer === "touch") this.cancel();
    else this.finish();
    this.#fingers.clear();
    if (erasing) return eraser;
    return button === BUTTON.middle || this.#surface.panning ? pan : this.#surface.tool;
  }

  /** @param {PointerEvent} event @param {Sample} first */
  #fingerLands({ pointerId, isPrimary }, first) {
    const active = this.#active;
    if (active && active.first.pointer !== "touch") return;
    if (isPrimary) {
      // No other finger is down, whatever events went missing.
      this.finish();
      this.#fingers.clear();
    }
    this.#fingers.set(pointerId, first.screen);
    if (this.#fingers.size === 1) return fingersDraw() ? this.#surface.tool : pan;
    if (active?.strayed && first.t - active.first.t > PINCH_WINDOW_MS) this.finish();
    else this.cancel();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const active = this.#active;
    if (this.#fingers.has(event.pointerId)) this.#fingerMoves(event);
    if (active?.id !== event.pointerId) return;
    // Plain http lacks getCoalescedEvents, and a script's events have none.
    const coalesced = event.getCoalescedEvents?.() ?? [];
    const samples = (coalesced.length ? coalesced : [event]).map((reading) => this.#sample(reading, event));
    active.strayed ||= samples.some((sample) => strays(active.first, sample));
    // A palm that settles, or a tap that wobbles, must not nudge the page.
    if (active.strayed || active.tool.begin !== pan.begin) active.gesture.move(samples);
  }

  /** @param {PointerEvent} event */
  #fingerMoves(event) {
    const before = [...this.#fingers.values()].slice(0, 2);
    this.#fingers.set(event.pointerId, this.#sample(event, event).screen);
    if (this.#active || this.#surface.fixedView) return;
    const after = [...this.#fingers.values()].slice(0, 2);
    const factor = after.length === 2 ? distance(after[0], after[1]) / distance(before[0], before[1]) : 1;
    if (!Number.isFinite(factor) || !factor) return;
    this.#surface.view.zoomBy(factor, centreOf(boxAround(before)), centreOf(boxAround(after)));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#fingers.delete(event.pointerId);
    const active = this.#active;
    if (active?.id !== event.pointerId) return;
    if (event.type !== "pointerup") return this.finish();
    this.#release();
    const lift = this.#sample(event, event);
    if (active.strayed || strays(active.first, lift)) return active.gesture.end(lift);
    const tap = this.#surface.tapAt(active.first, { x: event.clientX, y: event.clientY }, active.tool);
    const claimed = active.tool !== eraser && this.#surface.claimsTap(tap);
    if (!claimed && !active.tool.tap) return active.gesture.end(lift);
    active.gesture.cancel();
    if (!claimed) active.tool.tap?.(tap, this.#surface);
  }

  /**
   * On iOS 18.2 coalesced events lack `pointerId` and `target`, so only their readings are used.
   * @param {PointerEvent} reading @param {PointerEvent} parent @returns {Sample}
   */
  #sample({ clientX, clientY, timeStamp, pressure, tiltX, tiltY }, { pointerType, shiftKey }) {
    const screen = { x: clientX - this.#origin.left, y: clientY - this.#origin.top };
    const point = this.#surface.view.toPage(screen);
    return { ...point, screen, t: timeStamp, pressure, tiltX, tiltY, pointer: pointerType, shift: shiftKey };
  }
}

/** @param {Sample} first @param {Sample} sample */
function strays(first, sample) {
  return distance(first.screen, sample.screen) > (first.pointer === "touch" ? TAP_SLOP.touch : TAP_SLOP.other);
}
