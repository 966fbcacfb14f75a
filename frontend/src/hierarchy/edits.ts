/**
 * A person's corrections, as pure functions from a valid tree to a valid tree. Each returns the
 * very tree that it was given when the edit is impossible, which is also how buttons know to be off.
 */
import type { Concept } from "../api/types";
import { carryCautions } from "./cautions/placing";
import { gaps, locate, spanAt, type Place, type Tree } from "./tree";

export type Edge = "start" | "end";

/** No edit makes a concept shorter than this many seconds. */
export const SHORTEST = 0.2;
const PLACEHOLDER = "New step";

// Not crypto.randomUUID, which a page served over plain HTTP does not have.
const newId = () => `u${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

const tenths = (seconds: number) => Math.round(seconds * 10) / 10;
const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** A step over a new span: actions outside it go, and the outer ones stretch to its edges. */
function fit(step: Concept, start: number, end: number, actions = step.children): Concept {
  const inside = actions.filter((action) => action.end > start && action.start < end);
  const kept = inside.length
    ? inside
    : [{ ...step, id: newId(), children: [], cautions: undefined, picture: undefined }];
  const children = kept.map((action, index) => ({
    ...action,
    start: index ? action.start : start,
    end: kept[index + 1]?.start ?? end,
  }));
  return { ...step, start, end, children };
}

function withActions(tree: Tree, { step, high }: Place, actions: Concept[]) {
  return tree.with(high, fit(step, step.start, step.end, actions));
}

export function rename(tree: Tree, id: string, caption: string): Tree {
  const place = locate(tree, id);
  if (!place || !caption || caption === place.concept.caption) return tree;
  const renamed: Concept = {
    ...place.concept,
    caption,
    caption_source: "user",
    regenerated: undefined,
  };
  if (place.low === null) {
    // An action that only stands in for its step is renamed with it.
    const { children, caption: old } = place.step;
    const standsIn = (action: Concept) =>
      action.caption === old || action.caption_source === "none";
    renamed.children = children.map((action) =>
      action.caption === PLACEHOLDER || (children.length === 1 && standsIn(action))
        ? { ...action, caption, caption_source: "user" }
        : action,
    );
    return tree.with(place.high, renamed);
  }
  return withActions(tree, place, place.step.children.with(place.low, renamed));
}

/** Give a concept another of the model's wordings. */
export function reword(tree: Tree, id: string, caption: string): Tree {
  const place = locate(tree, id);
  if (!place || caption === place.concept.caption) return tree;
  const changed: Concept = {
    ...place.concept,
    caption,
    caption_source: "generated",
    regenerated: true,
  };
  if (place.low === null) return tree.with(place.high, changed);
  return withActions(tree, place, place.step.children.with(place.low, changed));
}

/** The steps that a merge or a split has made, whose titles may no longer be true. */
export function regrouped(before: Tree, after: Tree) {
  if (before.length === after.length) return [];
  const actionsOf = (step: Concept) => step.children.map(({ id }) => id).join();
  const known = new Set(before.map(actionsOf));
  return after.filter(
    (step) => ["generated", "speech"].includes(step.caption_source) && !known.has(actionsOf(step)),
  );
}

/** Give a concept the frame at a second, or "none", or with undefined leave it to the model. */
export function setPicture(tree: Tree, id: string, picture: Concept["picture"]): Tree {
  const place = locate(tree, id);
  if (!place || place.concept.picture === picture) return tree;
  const changed = { ...place.concept, picture };
  if (place.low === null) return tree.with(place.high, changed);
  return withActions(tree, place, place.step.children.with(place.low, changed));
}

/** Move the boundary between two steps that touch. An action that it passes changes step. */
function moveShared(tree: Tree, high: number, to: number): Tree {
  const [before, after] = [tree[high]!, tree[high + 1]!];
  if (after.end - before.start < 2 * SHORTEST) return tree;
  const at = clamp(to, before.start + SHORTEST, after.end - SHORTEST);
  if (at === before.end) return tree;
  const actions = [...before.children, ...after.children];
  const left = actions.filter((action) =>
    action.start < before.end ? action.start < at - SHORTEST / 2 : action.end < at + SHORTEST / 2,
  );
  const right = actions.slice(left.length);
  return tree.toSpliced(
    high,
    2,
    fit(before, before.start, at, left),
    fit(after, at, after.end, right),
  );
}

function moveStepEdge(tree: Tree, high: number, edge: Edge, to: number, length: number): Tree {
  const [before, step, after] = [tree[high - 1], tree[high]!, tree[high + 1]];
  if (edge === "start" && before?.end === step.start) return moveShared(tree, high - 1, to);
  if (edge === "end" && after?.start === step.end) return moveShared(tree, high, to);
  // With no step beside it to take them, an edge stops short of passing an action.
  const outer = step.children.at(edge === "start" ? 0 : -1) ?? step;
  const shortest = Math.min(SHORTEST, outer.end - outer.start);
  const at =
    edge === "start"
      ? Math.max(Math.min(to, outer.end - shortest), before?.end ?? 0)
      : clamp(to, outer.start + shortest, after?.start ?? length);
  if (at === step[edge]) return tree;
  return tree.with(high, edge === "start" ? fit(step, at, step.end) : fit(step, step.start, at));
}

/** Move a concept's start or end, and with it whatever shares that boundary. */
export function moveEdge(tree: Tree, id: string, edge: Edge, to: number, length: number): Tree {
  const place = locate(tree, id);
  if (!place) return tree;
  const actions = place.step.children;
  const next = place.low === null ? 0 : place.low + (edge === "end" ? 1 : 0);
  const [before, after] = [actions[next - 1], actions[next]];
  if (!before || !after) return moveStepEdge(tree, place.high, edge, tenths(to), length);
  if (after.end - before.start < 2 * SHORTEST) return tree;
  const start = clamp(tenths(to), before.start + SHORTEST, after.end - SHORTEST);
  if (start === after.start) return tree;
  return withActions(tree, place, actions.with(next, { ...after, start }));
}

/** The earliest and the latest that a concept's start or end can be moved to. */
export function edgeRange(tree: Tree, id: string, edge: Edge, length: number) {
  const place = locate(tree, id);
  if (!place) return [0, length] as const;
  const { step, high, low } = place;
  const next = low === null ? 0 : low + (edge === "end" ? 1 : 0);
  const inner = next > 0 && next < step.children.length;
  const reached = (to: number) => {
    const moved = moveEdge(tree, id, edge, to, length)[high]!;
    return inner ? moved.children[next]!.start : moved[edge];
  };
  return [reached(0), reached(Math.ceil(length))] as const;
}

const canCut = (concept: Concept, at: number) =>
  at - concept.start >= SHORTEST && concept.end - at >= SHORTEST;

/** A frame that was chosen goes with the half that it is nearer to. */
function halves(concept: Concept, at: number) {
  const { picture } = concept;
  const first = { ...concept, end: at };
  const second = { ...concept, id: newId(), start: at };
  if (typeof picture === "number") (picture < at ? second : first).picture = undefined;
  return [first, second];
}

export function split(tree: Tree, id: string, position: number): Tree {
  const place = locate(tree, id);
  let at = tenths(position);
  if (!place || !canCut(place.concept, at)) return tree;
  const { concept, step, high, low } = place;
  if (low !== null) {
    return withActions(tree, place, step.children.toSpliced(low, 1, ...halves(concept, at)));
  }
  // A cut close to a boundary between actions is meant to be on it.
  const near = step.children.slice(1).find(({ start }) => Math.abs(start - at) < SHORTEST);
  at = near?.start ?? at;
  const actions = step.children.flatMap((action) =>
    action.start < at && at < action.end ? halves(action, at) : action,
  );
  const steps = halves(step, at).map((half) => fit(half, half.start, half.end, actions));
  return tree.toSpliced(high, 1, ...steps);
}

/** Join a concept and the next one, with any gap between them, under the first one's caption. */
export function mergeWithNext(tree: Tree, id: string): Tree {
  const place = locate(tree, id);
  if (!place) return tree;
  const { step, high, low } = place;
  if (low !== null) {
    if (low + 1 === step.children.length) return tree;
    return withActions(tree, place, step.children.toSpliced(low + 1, 1));
  }
  const next = tree[high + 1];
  if (!next) return tree;
  const actions = [...step.children, ...next.children].filter((it) => it.caption !== PLACEHOLDER);
  return tree.toSpliced(high, 2, fit(step, step.start, next.end, actions));
}

/** A deleted step leaves a gap, and a deleted action leaves its time to a neighbour. */
export function remove(tree: Tree, id: string): Tree {
  const place = locate(tree, id);
  if (!place) return tree;
  if (place.low === null) return tree.length > 1 ? tree.toSpliced(place.high, 1) : tree;
  const actions = place.step.children.toSpliced(place.low, 1);
  return actions.length ? withActions(tree, place, actions) : tree;
}

/** Fill the gap at this position with a new step. */
export function addStep(tree: Tree, position: number, length: number): Tree {
  const gap = spanAt(gaps(tree, length), position);
  if (!gap || gap.end - gap.start < SHORTEST) return tree;
  const step: Concept = {
    ...gap,
    id: newId(),
    caption: PLACEHOLDER,
    caption_source: "user",
    confidence: 1,
    concept_type: "",
    children: [],
  };
  return [...tree, fit(step, gap.start, gap.end)].sort((a, b) => a.start - b.start);
}

/**
 * Hand an action to the next or the previous step. A step is one stretch of time, so any actions
 * in between go with it, and a step that is left with none goes.
 */
export function moveAction(tree: Tree, id: string, direction: "next" | "previous"): Tree {
  const place = locate(tree, id);
  if (!place || place.low === null) return tree;
  const { concept, step, high, low } = place;
  const forward = direction === "next";
  const other = tree[forward ? high + 1 : high - 1];
  if (!other) return tree;
  const [first, second] = forward ? [step, other] : [other, step];
  const actions = [...first.children, ...second.children];
  const cut = forward ? low : first.children.length + low + 1;
  const at = forward ? concept.start : concept.end;
  const steps = [
    ...(at > first.start ? [fit(first, first.start, at, actions.slice(0, cut))] : []),
    ...(at < second.end ? [fit(second, at, second.end, actions.slice(cut))] : []),
  ];
  return tree.toSpliced(forward ? high : high - 1, 2, ...steps);
}

const outline = ({ id, start, end, caption, picture, children }: Concept): string =>
  JSON.stringify([id, start, end, caption, picture, children.map(outline)]);

const contentOf = (tree: Tree) =>
  JSON.stringify(tree.map((step) => [outline(step), step.cautions?.map(({ text }) => text) ?? []]));

export const sameTree = (one: Tree, other: Tree) => contentOf(one) === contentOf(other);

/** Redo in `theirs` what made `mine` out of `base`: changed steps go in, and others make room. */
export function carryOver(base: Tree, mine: Tree, theirs: Tree): Tree {
  const missingFrom = (tree: Tree, steps: Tree) => {
    const present = new Set(tree.map(outline));
    return steps.filter((step) => !present.has(outline(step)));
  };
  const changed = missingFrom(base, mine);
  const blocked = [...changed, ...missingFrom(mine, base)].sort((a, b) => a.start - b.start);
  if (!blocked.length) return carryCautions(base, mine, theirs, theirs);

  const taken = new Set(changed.flatMap((step) => [step, ...step.children]).map(({ id }) => id));
  function distinct(concept: Concept): Concept {
    const id = taken.has(concept.id) ? newId() : concept.id;
    taken.add(id);
    return { ...concept, id, children: concept.children.map(distinct) };
  }
  const others = theirs.flatMap((step) => {
    const over = blocked.filter(({ start, end }) => start < step.end && end > step.start);
    if (!over.length) return step;
    let from = step.start;
    return [...over, { start: step.end, end: step.end }].flatMap(({ start, end }) => {
      const remnant = start - from >= SHORTEST ? fit(step, from, start) : [];
      from = Math.max(from, end);
      return remnant;
    });
  });
  const tree = [...changed, ...others.map(distinct)].sort((a, b) => a.start - b.start);
  return carryCautions(base, mine, theirs, tree.length ? tree : mine);
}
