import type { Concept } from "../../api/types";
import { formatClock } from "../format";
import { firstAfter, type Span, type Tree, type Unit } from "../tree";

/** The stretch of the timeline that is drawn, and its pixels for each second or ply. */
export interface Viewport extends Span {
  scale: number;
}

/** A concept on a tier, or several that are too narrow to tell apart. */
export interface Block extends Span {
  concept: Concept;
  high: number;
  crowded: boolean;
}

const NARROWEST_PX = 7;

/** A tier's visible blocks. Their number is bounded by the width, whatever the size of the tree. */
export function blocksIn(tree: Tree, tier: "high" | "low", viewport: Viewport) {
  const narrow = ({ start, end }: Span) => (end - start) * viewport.scale < NARROWEST_PX;
  const blocks: Block[] = [];
  for (let high = firstAfter(tree, viewport.start); high < tree.length; high++) {
    const step = tree[high]!;
    if (step.start >= viewport.end) break;
    for (const concept of tier === "high" ? [step] : step.children) {
      const { start, end } = concept;
      if (end <= viewport.start || start >= viewport.end) continue;
      const last = blocks.at(-1);
      if (last && narrow(last) && narrow(concept) && narrow({ start: last.end, end: start })) {
        last.end = end;
        last.crowded = true;
      } else blocks.push({ start, end, concept, high, crowded: false });
    }
  }
  return blocks;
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
