import type { Concept, Ingredient } from "../api/types";
import type { Tree } from "../hierarchy/tree";

const wordsOf = (text: string) =>
  (text.toLowerCase().match(/\p{L}+/gu) ?? []).map((word) => word.replace(/(?:ie|y|e)?s?$/, ""));

/** The ids of the steps and actions that name an ingredient, or in which it is first used. */
export function usersOf({ name, start }: Pick<Ingredient, "name" | "start">, concepts: Tree) {
  const whole = wordsOf(name).slice(-2).join(" ");
  const last = `th ${whole.split(" ").at(-1)}`; // "the oil" is the olive oil
  const named = new RegExp(` (?:${whole}|${last}) (?!(?:powder|past|sauc|stock|broth) )`);
  const uses = (concept: Concept) =>
    (start !== null && concept.start <= start && start < concept.end) ||
    (whole !== "" && named.test(` ${wordsOf(concept.caption).join(" ")} `));
  return new Set(
    concepts.flatMap((step) => {
      const actions = step.children.filter(uses);
      return actions.length || uses(step) ? [step, ...actions].map(({ id }) => id) : [];
    }),
  );
}
