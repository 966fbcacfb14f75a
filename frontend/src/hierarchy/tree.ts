import type { Concept } from "../api/types";

export type Tree = readonly Concept[];
export type Unit = "second" | "ply";

export interface Span {
  start: number;
  end: number;
}

/** Where a concept is in its tree. `low` is null for a high concept. */
export interface Place {
  concept: Concept;
  step: Concept;
  high: number;
  low: number | null;
}

export function locate(tree: Tree, id: string | null): Place | undefined {
  for (const [high, step] of tree.entries()) {
    if (step.id === id) return { concept: step, step, high, low: null };
    const low = step.children.findIndex((child) => child.id === id);
    const concept = step.children[low];
    if (concept) return { concept, step, high, low };
  }
}

/** "3" for the third step, "3.1" for its first action. Ids say nothing of order after an edit. */
export const numberOf = ({ high, low }: Pick<Place, "high" | "low">) =>
  low === null ? `${high + 1}` : `${high + 1}.${low + 1}`;

/** Of ordered spans, the index of the first that ends after the point. */
export function firstAfter(spans: readonly Span[], point: number) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.end > point) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function spanAt<S extends Span>(spans: readonly S[], point: number) {
  const span = spans[firstAfter(spans, point)];
  return span && span.start <= point ? span : undefined;
}

/**
 * The point that a playhead shows. On a board that is the last move played. A player that was sent
 * to a concept's start may report a hair less, which must not light the concept before.
 */
export const shownAt = (position: number, unit: Unit) =>
  unit === "ply" ? position - 0.5 : position + 0.005;

/** The stretches that belong to no step. */
export function gaps(tree: Tree, length: number): Span[] {
  const ends = [0, ...tree.map((step) => step.end)];
  return ends
    .map((start, index) => ({ start, end: tree[index]?.start ?? length }))
    .filter(({ start, end }) => end > start);
}
