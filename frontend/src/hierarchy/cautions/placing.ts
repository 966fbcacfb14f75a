/** Cautions go with their moment, so no edit of the steps needs to know of them. */
import type { Caution, Concept } from "../../api/types";
import { firstAfter, type Tree } from "../tree";

const keyOf = ({ start, text }: Caution) => `${start} ${text}`;
const allOf = (tree: Tree) => tree.flatMap((step) => step.cautions ?? []);

function lacking(tree: Tree) {
  const present = new Set(allOf(tree).map(keyOf));
  return (caution: Caution) => !present.has(keyOf(caution));
}

function nearest(tree: Tree, second: number) {
  const index = Math.min(firstAfter(tree, second), tree.length - 1);
  const [before, after] = [tree[index - 1], tree[index]];
  return before && after && second - before.end < after.start - second ? before : after;
}

/** Each once: with the step that had it in `earlier` if that has not moved, or else by its time. */
function placed(cautions: Caution[], tree: Tree, earlier: Tree): Tree {
  if (!cautions.length && !allOf(tree).length) return tree;
  const spanOf = ({ start, end }: Concept) => `${start} ${end}`;
  const bySpan = new Map(tree.map((step) => [spanOf(step), step]));
  const unmoved = new Map(
    earlier.flatMap((step) => (step.cautions ?? []).map((it) => [keyOf(it), spanOf(step)])),
  );
  const homes = new Map(tree.map((step) => [step, [] as Caution[]]));
  for (const [key, caution] of new Map(cautions.map((it) => [keyOf(it), it]))) {
    const home = bySpan.get(unmoved.get(key) ?? "") ?? nearest(tree, caution.start);
    if (home) homes.get(home)!.push(caution);
  }
  return [...homes].map(([step, own]) =>
    own.length || step.cautions?.length
      ? { ...step, cautions: own.sort((a, b) => a.start - b.start) }
      : step,
  );
}

/** An edited tree, with the cautions of the steps that it no longer has. */
export function keepCautions(before: Tree, after: Tree): Tree {
  const ids = new Set(after.map(({ id }) => id));
  const orphans = allOf(before.filter(({ id }) => !ids.has(id)));
  return placed([...allOf(after), ...orphans], after, before);
}

/** A tree with their cautions, less those taken from `base` here, and with those written here. */
export function carryCautions(base: Tree, mine: Tree, theirs: Tree, tree: Tree): Tree {
  const struck = new Set(allOf(base).filter(lacking(mine)).map(keyOf));
  const written = allOf(mine).filter(lacking(base));
  if (tree === theirs && !struck.size && !written.length) return tree;
  const left = allOf(theirs).filter((caution) => !struck.has(keyOf(caution)));
  return placed([...left, ...written], tree, [...mine, ...theirs]);
}

export const withCautions = (tree: Tree, id: string, cautions: Caution[]): Tree =>
  tree.map((step) => (step.id === id ? { ...step, cautions } : step));
