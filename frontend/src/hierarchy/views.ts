import type { CSSProperties } from "react";
import type { Concept } from "../api/types";
import { useAtPlayhead, type Playhead } from "./playhead";
import { shownAt, spanAt, type Tree, type Unit } from "./tree";

/** What every view of a tree is given. */
export interface ViewProps {
  concepts: Tree;
  unit: Unit;
  playhead: Playhead;
  selected: string | null;
  onSelect: (concept: Concept) => void;
  /** The ids of concepts to set off from the rest, such as those that use an ingredient. */
  lit?: ReadonlySet<string>;
}

/** The step and the action under the playhead. */
export function usePlaying({ concepts, unit, playhead }: Omit<ViewProps, "selected" | "onSelect">) {
  const step = useAtPlayhead(playhead, (at) => spanAt(concepts, shownAt(at, unit)));
  const action = useAtPlayhead(playhead, (at) => spanAt(step?.children ?? [], shownAt(at, unit)));
  return { step, action };
}

// Ordered so that neighbours differ most.
export const HUES = [160, 75, 250, 25, 300, 120, 210, 350];

/** The style that gives a `.tinted` element the colour of the step at this index. */
export const hueOf = (high: number) => ({ "--hue": HUES[high % HUES.length] }) as CSSProperties;
