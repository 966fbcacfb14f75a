import { expect, test, vi } from "vitest";
import { ApiError, unreachable } from "../api/client";
import { Editor, type Saved, type TreeStore } from "./editor";
import { treeOf } from "./samples";

const [model, first, second, third] = [
  treeOf([0, 9]),
  treeOf([1, 9]),
  treeOf([2, 9]),
  treeOf([3, 9]),
];

function fakeServer() {
  const server = { saved: { etag: "0", edited: false, concepts: model } as Saved, down: false };
  async function change(etag: string, next: Omit<Saved, "etag">) {
    await Promise.resolve();
    if (server.down) throw unreachable();
    if (etag !== server.saved.etag) throw new ApiError(412, "edit_conflict", "Stale.");
    return (server.saved = { ...next, etag: String(Number(etag) + 1) });
  }
  const store: TreeStore = {
    read: () => Promise.resolve(server.saved),
    write: (etag, concepts) => change(etag, { edited: true, concepts }),
    reset: (etag) => change(etag, { edited: false, concepts: model }),
  };
  return { server, open: () => new Editor(store, server.saved) };
}

const reaches = (editor: Editor, status: string) =>
  vi.waitFor(() => expect(editor.state.status).toBe(status), { interval: 1, timeout: 4000 });

test("edits made during a save are sent after it, as one", async () => {
  const { server, open } = fakeServer();
  const editor = open();
  [first, second, third].forEach(editor.apply);
  expect(editor.state.concepts).toBe(third);
  await reaches(editor, "saved");
  expect(server.saved).toEqual({ etag: "2", edited: true, concepts: third });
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
  editor.retry();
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
