import {
  ArrowLeftToLine,
  ArrowRightToLine,
  FoldHorizontal,
  Scissors,
  Trash2,
  type LucideIcon,
} from "lucide-react";
import { mergeWithNext, moveAction, remove, split } from "../hierarchy/edits";
import type { Tree } from "../hierarchy/tree";

/** An edit of the selected concept, with its button and its key. */
export interface Command {
  label: string;
  hint: string;
  key: string;
  icon: LucideIcon;
  actionsOnly?: boolean;
  edit: (tree: Tree, id: string, position: number) => Tree;
}

export const COMMANDS: Command[] = [
  { label: "Split", hint: "Split at the playhead", key: "s", icon: Scissors, edit: split },
  {
    label: "Merge",
    hint: "Merge with the next",
    key: "m",
    icon: FoldHorizontal,
    edit: mergeWithNext,
  },
  { label: "Delete", hint: "Delete", key: "Delete", icon: Trash2, edit: remove },
  {
    label: "To previous step",
    hint: "Move the action to the previous step",
    key: "<",
    icon: ArrowLeftToLine,
    actionsOnly: true,
    edit: (tree, id) => moveAction(tree, id, "previous"),
  },
  {
    label: "To next step",
    hint: "Move the action to the next step",
    key: ">",
    icon: ArrowRightToLine,
    actionsOnly: true,
    edit: (tree, id) => moveAction(tree, id, "next"),
  },
];

export const keyName = (key: string) => (key.length === 1 ? key.toUpperCase() : key);
