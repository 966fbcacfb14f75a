import type { Concept } from "../../api/types";
import { formatClock } from "../format";
import { firstAfter, type Span, type Tree, type Unit } from "../tree";

/** The stretch of the timeline that is drawn, and its pixels for each second or ply. */
export interface Viewport extends Span {
  scale: number;
}

/** A concept on a tier, and the index of its step. */
export interface Block {
  concept: Concept;
  high: number;
}

const CROWD = 48;
const NARROW_PX = 44;

/**
 * A tier's visible concepts. In a crowd, the narrow ones are `slivers`, too small for a caption
 * and drawn together, so that the elements on a tier are bounded whatever the size of the tree.
 */
export function blocksIn(tree: Tree, tier: "high" | "low", viewport: Viewport) {
  const visible: Block[] = [];
  for (let high = firstAfter(tree, viewport.start); high < tree.length; high++) {
    const step = tree[high]!;
    if (step.start >= viewport.end) break;
    for (const concept of tier === "high" ? [step] : step.children) {
      if (concept.end > viewport.start && concept.start < viewport.end)
        visible.push({ concept, high });
    }
  }
  const sliver = ({ concept: { start, end } }: Block) =>
    visible.length > CROWD && (end - start) * viewport.scale < NARROW_PX;
  return { blocks: visible.filter((block) => !sliver(block)), slivers: visible.filter(sliver) };
}

const TICKS: Record<Unit, { every: number[]; apartPx: number }> = {
  second: { every: [0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600], apartPx: 64 },
  ply: { every: [2, 4, 10, 20, 40, 100, 200], apartPx: 34 },
};

/** Round times, or move numbers, far enough apart to read. */
export function ticksIn({ start, end, scale }: Viewport, unit: Unit) {
  const { every, apartPx } = TICKS[unit];
  const step = every.find((step) => step * scale >= apartPx) ?? Math.ceil(apartPx / scale);
  const ticks = [];
  for (let index = Math.floor(start / step); index * step < end; index++) {
    const at = index * step;
    ticks.push({
      at,
      label: unit === "ply" ? `${Math.floor(at / 2) + 1}.` : formatClock(at, step < 1),
    });
  }
  return ticks;
}

export const placeOf = ({ start, end }: Span, scale: number) => ({
  left: start * scale,
  width: (end - start) * scale,
});
