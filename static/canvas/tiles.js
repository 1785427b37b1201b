/** @import {Box} from "../ink/types.js" */
import { union } from "../ink/geometry.js";

/**
 * A square of the page in device pixels. `stale` is the part to repaint. A tile without ink has no canvas.
 * @typedef {{box: Box, stale: Box | null, painted: boolean, context?: CanvasRenderingContext2D}} Tile
 */

/** The page painted at one scale, in squares, so that a frame costs the same however much ink there is. */
export class Tiles {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {CanvasRenderingContext2D[]} reused, because Safari is slow to free canvases and caps their memory */
  #spare = [];

  /** @param {number} side in device pixels */
  constructor(side) {
    this.side = side;
  }

  /** @param {Box} area */
  covering(area) {
    const { side } = this;
    const found = [];
    for (let row = Math.floor(area.minY / side); row * side < area.maxY; row++) {
      for (let column = Math.floor(area.minX / side); column * side < area.maxX; column++) {
        const key = `${column},${row}`;
        let tile = this.#tiles.get(key);
        if (!tile) {
          const box = { minX: column * side, minY: row * side, maxX: (column + 1) * side, maxY: (row + 1) * side };
          tile = { box, stale: box, painted: false };
          this.#tiles.set(key, tile);
        }
        found.push(tile);
      }
    }
    return found;
  }

  /** @param {Box} [area] everywhere, if left out */
  markStale(area) {
    for (const tile of this.#tiles.values()) {
      const part = area ? overlap(tile.box, area) : tile.box;
      if (part) tile.stale = union(tile.stale ?? part, part);
    }
  }

  /** @param {Box} [area] where to keep tiles; nowhere, if left out */
  dropOutside(area) {
    for (const [key, tile] of this.#tiles) {
      if (area && overlap(tile.box, area)) continue;
      this.#tiles.delete(key);
      if (tile.context) this.#spare.push(tile.context);
    }
  }

  /** @param {Tile} tile */
  contextOf(tile) {
    if (!tile.context) {
      tile.context = this.#spare.pop() ?? newContext(this.side, this.side);
      tile.context.clearRect(0, 0, this.side, this.side);
    }
    return tile.context;
  }
}

/** @param {number} width @param {number} height */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** The common part, widened to whole pixels. @param {Box} a @param {Box} b @returns {Box | null} */
function overlap(a, b) {
  const minX = Math.floor(Math.max(a.minX, b.minX));
  const minY = Math.floor(Math.max(a.minY, b.minY));
  const maxX = Math.ceil(Math.min(a.maxX, b.maxX));
  const maxY = Math.ceil(Math.min(a.maxY, b.maxY));
  return minX < maxX && minY < maxY ? { minX, minY, maxX, maxY } : null;
}
