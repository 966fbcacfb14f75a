/** Small trees for tests. */
import type { Concept } from "../api/types";
import type { Tree } from "./tree";

const concept = (id: string, start: number, end: number, children: Concept[] = []): Concept => ({
  id,
  start,
  end,
  caption: id,
  caption_source: "generated",
  confidence: 0.5,
  concept_type: id,
  children,
});

/** A step for each list of boundaries: [0, 4, 10] is step "1" with actions "1.1" and "1.2". */
export const treeOf = (...steps: number[][]): Tree =>
  steps.map((cuts, high) => {
    const actions = cuts
      .slice(1)
      .map((end, low) => concept(`${high + 1}.${low + 1}`, cuts[low]!, end));
    return concept(`${high + 1}`, cuts[0]!, cuts.at(-1)!, actions);
  });

export const boundariesOf = (tree: Tree) =>
  tree.map((step) => [step.start, ...step.children.map(({ end }) => end)]);
