import { expect, test, vi } from "vitest";
import { ApiError, unreachable } from "../api/client";
import { Editor, type Saved, type TreeStore, type Unsaved } from "./editor";
import { mergeWithNext, rename } from "./edits";
import { boundariesOf, treeOf } from "./samples";
import type { Tree } from "./tree";

const [model, first, second, third] = [
  treeOf([0, 9]),
  treeOf([1, 9]),
  treeOf([2, 9]),
  treeOf([3, 9]),
];

const listOf = (...texts: string[]) =>
  texts.map((text) => ({ name: text, text, start: null, amount: null, unit: null }));

function fakeServer() {
  const saved: Saved = {
    etag: "0",
    revision: 0,
    based_on: 0,
    edited: false,
    concepts: model,
    ingredients: [],
  };
  const server = { saved, down: false, versions: 0 };
  function add(next: Partial<Saved>) {
    const revision = server.saved.revision + 1;
    return (server.saved = { ...server.saved, ...next, revision, etag: String(revision) });
  }
  async function change(etag: string, next: Partial<Saved>) {
    await Promise.resolve();
    if (server.down) throw unreachable();
    if (etag !== server.saved.etag) throw new ApiError(412, "edit_conflict", "Stale.");
    return add(next);
  }
  const store: TreeStore = {
    read: () => Promise.resolve(server.saved),
    async write(etag, content, amend) {
      const saved = await change(etag, { edited: true, ...content });
      if (!amend) server.versions++;
      return saved;
    },
    title: () => Promise.resolve("A new title"),
    reset: (etag) => change(etag, { edited: false, concepts: model }),
    restore: (etag) => change(etag, { edited: false, concepts: model, based_on: 0 }),
  };
  const refine = (concepts: Tree) => add({ concepts, based_on: server.saved.revision + 1 });
  return { server, refine, open: () => new Editor(store, server.saved) };
}

const reaches = (editor: Editor, status: string) =>
  vi.waitFor(() => expect(editor.state.status).toBe(status), { interval: 1, timeout: 4000 });

test("edits made during a save are sent after it, as one", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  [first, second, third].forEach(editor.apply);
  expect(editor.state.concepts).toBe(third);
  await reaches(editor, "saved");
  expect(server.saved).toMatchObject({ etag: "2", edited: true, concepts: third });
});

test("an ingredient is saved, undone in its turn, and outlives a refinement", async () => {
  const { server, refine, open } = fakeServer();
  const salt = listOf("salt");
  const editor = open();
  editor.setIngredients(salt);
  editor.apply(first);
  await reaches(editor, "saved");
  editor.undo();
  expect(editor.state).toMatchObject({ concepts: model, ingredients: salt });
  editor.undo();
  await reaches(editor, "saved");
  expect(server.saved.ingredients).toEqual([]);
  refine(second);
  editor.redo();
  await reaches(editor, "saved");
  expect(server.saved).toMatchObject({ concepts: second, ingredients: salt });
});

test("undo and redo are saved, and a new edit ends redo", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  [first, second].forEach(editor.apply);
  editor.undo();
  editor.undo();
  editor.redo();
  await reaches(editor, "saved");
  expect(server.saved.concepts).toBe(first);
  editor.apply(third);
  expect(editor.state.future).toEqual([]);
});

test("a reset can be undone", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  editor.apply(first);
  editor.reset();
  await reaches(editor, "saved");
  expect(editor.state).toMatchObject({ edited: false, concepts: model });
  editor.undo();
  await reaches(editor, "saved");
  expect(server.saved.concepts).toBe(first);
});

test("an edit that could not be sent is kept for another try", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  server.down = true;
  editor.apply(first);
  await reaches(editor, "failed");
  server.down = false;
  void editor.flush();
  await reaches(editor, "saved");
  expect(server.saved.concepts).toBe(first);
});

test.each([
  ["mine", second, first],
  ["theirs", first, second],
] as const)(
  "a conflict resolved as %s leaves the other one undo away",
  async (keep, kept, other) => {
    const { server, open } = fakeServer();
    const [one, two] = [open(), open()];
    one.apply(first);
    await reaches(one, "saved");
    two.apply(second);
    await reaches(two, "conflict");
    expect(server.saved.concepts).toBe(first);

    await two.resolve(keep);
    expect([two.state.concepts, server.saved.concepts]).toEqual([kept, kept]);
    two.undo();
    await reaches(two, "saved");
    expect(server.saved.concepts).toBe(other);
  },
);

const type = (editor: Editor, caption: string) => editor.type((tree) => rename(tree, "1", caption));

test("typing counts as unsaved at once, is saved as one revision and undone as one", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  editor.beginTyping();
  ["m", "mi", "mix"].forEach((text) => type(editor, text));
  expect(editor.state.status).toBe("saving");
  await reaches(editor, "saved");
  expect([server.saved.revision, server.saved.concepts[0]!.caption]).toEqual([1, "mix"]);
  expect(editor.state.past).toEqual([model]);
});

test("a caption is one version however often its typist pauses, and the next is another", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  for (const pauses of [
    ["m", "mi", "mix"],
    ["st", "stir"],
  ]) {
    editor.beginTyping();
    for (const text of pauses) {
      type(editor, text);
      await editor.flush();
    }
    editor.endTyping();
  }
  editor.undo();
  await reaches(editor, "saved");
  expect([server.versions, server.saved.concepts[0]!.caption]).toEqual([3, "mix"]);
});

function reloaded(editor: Editor, open: () => Editor) {
  const next = open();
  next.resume(JSON.parse(JSON.stringify(editor.unsaved())) as Unsaved);
  return next;
}

test("ingredients that could not be saved outlive a reload, in their order", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  editor.setIngredients(listOf("salt", "oil", "egg"));
  await editor.flush();
  server.down = true;
  editor.setIngredients(listOf("sea salt", "egg", "basil"));
  await reaches(editor, "failed");
  server.down = false;
  await reloaded(editor, open).flush();
  expect(server.saved.ingredients).toEqual(listOf("sea salt", "egg", "basil"));
  await reloaded(editor, open).flush();
  expect(server.versions).toBe(2);
});

test("a corrected caution outlives a reload", async () => {
  const { server, open } = fakeServer();
  const [editor, cautions] = [open(), [{ text: "do not stir", start: 2 }]];
  server.down = true;
  editor.apply([{ ...model[0]!, cautions }]);
  await reaches(editor, "failed");
  server.down = false;
  await reloaded(editor, open).flush();
  expect(server.saved.concepts[0]!.cautions).toEqual(cautions);
});

test("a conflict outlives a reload, and overwrites nothing", async () => {
  const { server, open } = fakeServer();
  const [one, two] = [open(), open()];
  one.apply(first);
  await one.flush();
  two.apply(second);
  await reaches(two, "conflict");
  const later = reloaded(reloaded(two, open), open);
  await later.flush();
  expect(later.state).toMatchObject({ status: "conflict", concepts: second });
  expect(server.saved.concepts).toBe(first);
  await later.resolve("mine");
  expect(server.saved.concepts).toEqual(second);
});

test("a caption that is being typed when a refinement ends goes into the refined tree", async () => {
  const { server, refine, open } = fakeServer();
  const editor = open();
  editor.beginTyping();
  editor.catchUp(refine(treeOf([0, 5], [5, 12])).revision);
  await Promise.resolve();
  expect(editor.state.concepts).toBe(model);

  type(editor, "mi");
  await editor.flush();
  type(editor, "mix");
  editor.endTyping();
  await reaches(editor, "saved");
  expect(server.saved.concepts.map(({ caption }) => caption)).toEqual(["mix", "2"]);
  expect(boundariesOf(server.saved.concepts).flat()).toEqual([0, 9, 9, 12]);
});

test("undo does not reach back past a refinement", async () => {
  const { refine, open } = fakeServer();
  const editor = open();
  editor.apply(first);
  await editor.flush();
  editor.catchUp(refine(second).revision);
  await editor.flush();
  expect(editor.state).toMatchObject({ concepts: second, past: [] });
});

test("a merged step is titled again within the same edit, unless a person named it", async () => {
  const { server, refine, open } = fakeServer();
  const steps = refine(treeOf([0, 4], [4, 9])).concepts;
  const editor = open();
  editor.apply(mergeWithNext(steps, steps[0]!.id));
  await vi.waitFor(() => expect(server.saved.concepts[0]!.caption).toBe("A new title"));
  expect(server.versions).toBe(1);
  editor.undo();
  expect(editor.state.concepts).toBe(steps);
  editor.apply(rename(steps, steps[0]!.id, "Mine"));
  editor.apply(mergeWithNext(editor.state.concepts, steps[0]!.id));
  await reaches(editor, "saved");
  await editor.flush();
  expect(editor.state.concepts.map(({ caption }) => caption)).toEqual(["Mine"]);
});
