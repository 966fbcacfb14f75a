/** A tree that is being corrected: undo and redo, and saves that never overtake or overwrite. */
import { ApiError } from "../api/client";
import type { Ingredient } from "../api/types";
import { keepCautions } from "./cautions/placing";
import { carryOver, regrouped, reword, sameTree } from "./edits";
import type { Tree } from "./tree";

interface Content {
  concepts: Tree;
  ingredients: Ingredient[];
}

export interface Saved extends Content {
  etag: string;
  revision: number;
  /** The revision that a refinement made, under this tree; else 0. */
  based_on: number;
  edited: boolean;
  unmatched_commentary?: string[];
}

/** Work that the server does not have, in a form that outlasts the page. */
export interface Unsaved {
  base: Saved;
  mine: Content;
  conflict: boolean;
}

/** Where the tree is kept. A write under a stale etag fails with status 412. */
export interface TreeStore {
  read: () => Promise<Saved>;
  /** To `amend` is to replace the latest revision. */
  write: (etag: string, content: Content, amend: boolean) => Promise<Saved>;
  reset: (etag: string) => Promise<Saved>;
  restore: (etag: string, revision: number) => Promise<Saved>;
  /** The model's title for a saved step, if it has one. */
  title?: (id: string) => Promise<string | null>;
}

export interface EditorState extends Content {
  /** Whether the tree is a person's rather than the model's. */
  edited: boolean;
  past: Tree[];
  future: Tree[];
  status: "saved" | "saving" | "conflict" | "failed";
  error?: Error;
}

const UNDO_DEPTH = 200;
const TYPING_PAUSE_MS = 800;
const NO_HISTORY = { past: [], future: [] };

type Change = Tree | ((etag: string) => Promise<Saved>);

const isStale = (error: unknown) => error instanceof ApiError && error.status === 412;

const sameList = (one: Ingredient[], other: Ingredient[]) =>
  one.length === other.length && one.every(({ text }, index) => text === other[index]!.text);

/** Their list, less what was taken from `base` here, and with what was written here. */
function carryIngredients(base: Ingredient[], mine: Ingredient[], theirs: Ingredient[]) {
  const lacks = (list: Ingredient[]) => (one: Ingredient) =>
    !list.some(({ text }) => text === one.text);
  if (sameList(base, theirs)) return mine;
  return [
    ...theirs.filter(lacks(base.filter(lacks(mine)))),
    ...mine.filter(lacks([...base, ...theirs])),
  ];
}

export class Editor {
  state: EditorState;
  /** What the server has yet to be told. Edits made during a save replace it. */
  private unsent: Change | null = null;
  private saving: Promise<void> | null = null;
  /** The server has a later revision, which is yet to be read. */
  private behind = false;
  /** The state from before the field that has the focus was typed in. */
  private typing: Pick<EditorState, "concepts" | "past"> | null = null;
  private typed = false;
  /** Counts edits. All that is typed in one visit to a field is one edit. */
  private edits = 0;
  /** The last save. A further save of the same edit replaces it. */
  private written?: { edit: number; etag: string };
  private pause?: ReturnType<typeof setTimeout>;
  /** The ingredients that went with each tree, so that undo brings them back with it. */
  private listedWith = new WeakMap<Tree, Ingredient[]>();
  private listeners = new Set<() => void>();

  constructor(
    private store: TreeStore,
    /** The server's tree, as it was last seen. */
    public saved: Saved,
  ) {
    const { concepts, ingredients, edited } = saved;
    this.state = { concepts, ingredients, edited, ...NO_HISTORY, status: "saved" };
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  apply = (concepts: Tree) => {
    const before = this.state.concepts;
    if (concepts === before) return;
    this.show(keepCautions(before, concepts), this.remembered());
    void this.titleAgain(regrouped(before, concepts).map(({ id }) => id));
  };

  setIngredients = (ingredients: Ingredient[]) => {
    this.show([...this.state.concepts], { ...this.remembered(), ingredients });
  };

  beginTyping = () => {
    this.typing = this.state;
    this.typed = false;
  };

  /** Replace the edit that is being typed. It is saved at each pause, as one version. */
  type = (edit: (before: Tree) => Tree) => {
    const before = (this.typing ??= this.state);
    const concepts = edit(before.concepts);
    if (concepts === this.state.concepts) return;
    const past = concepts === before.concepts ? before.past : [...before.past, before.concepts];
    const status = this.state.status === "saved" ? "saving" : this.state.status;
    if (!this.typed) this.edits++;
    this.typed = true;
    this.unsent = concepts;
    this.update({ concepts, edited: true, past, future: [], status });
    clearTimeout(this.pause);
    this.pause = setTimeout(() => void this.flush(), TYPING_PAUSE_MS);
  };

  endTyping = () => {
    const waiting = this.typing && (this.typed || this.behind);
    this.typing = null;
    if (waiting) void this.flush();
  };

  undo = () => {
    const { concepts, past, future } = this.state;
    const previous = past.at(-1);
    if (previous)
      this.revisit(previous, { past: past.slice(0, -1), future: [...future, concepts] });
  };

  redo = () => {
    const { concepts, past, future } = this.state;
    const next = future.at(-1);
    if (next) this.revisit(next, { past: [...past, concepts], future: future.slice(0, -1) });
  };

  /** Go back to the model's answer. That can be undone too. */
  reset = () => {
    this.update(this.remembered());
    this.queue(this.store.reset);
  };

  restore = (revision: number) => {
    this.update(this.remembered());
    this.queue((etag) => this.store.restore(etag, revision));
  };

  /** Take on a later revision, such as a refinement's. */
  catchUp = (revision: number) => {
    if (revision <= this.saved.revision) return;
    this.behind = true;
    // A field that has the focus and no edit yet might vanish, and lose what is typed next.
    if (!this.typing || this.typed) void this.flush();
  };

  /** Send what is unsent, and resolve when that has ended, well or badly. A conflict stays. */
  flush = () => {
    clearTimeout(this.pause);
    if (!this.saving && (this.unsent || this.behind) && this.state.status !== "conflict") {
      this.saving = this.save();
    }
    return this.saving ?? Promise.resolve();
  };

  /** End a conflict. The version that is not kept is one undo away. */
  resolve = async (keep: "mine" | "theirs") => {
    try {
      this.saved = await this.store.read();
      this.behind = false;
      const { concepts, ingredients, edited } = this.saved;
      if (keep === "mine") {
        this.listedWith.set(concepts, ingredients);
        this.update({ past: [...this.state.past, concepts], future: [], status: "saving" });
        await this.flush();
        return;
      }
      this.unsent = null;
      this.update({
        ...this.remembered(),
        concepts,
        ingredients,
        edited,
        status: "saved",
        error: undefined,
      });
    } catch (error) {
      this.update({ status: "failed", error: error as Error });
    }
  };

  unsaved = (): Unsaved => {
    const { concepts, ingredients, status } = this.state;
    return { base: this.saved, mine: { concepts, ingredients }, conflict: status === "conflict" };
  };

  /** Take up what an earlier page left. Some or all of it may have reached the server since. */
  resume = ({ base, mine, conflict }: Unsaved) => {
    const theirs = this.saved;
    if (conflict) {
      this.saved = base;
      this.unsent = mine.concepts;
      this.update({ ...mine, edited: true, status: "conflict" });
      return;
    }
    const concepts = [...carryOver(base.concepts, mine.concepts, theirs.concepts)];
    const ingredients = carryIngredients(base.ingredients, mine.ingredients, theirs.ingredients);
    if (!sameTree(concepts, theirs.concepts) || !sameList(ingredients, theirs.ingredients))
      this.show(concepts, { ...this.remembered(), ingredients });
  };

  /** As a part of the edit that regrouped these steps, unless another edit comes first. */
  private async titleAgain(ids: string[]) {
    const [edit, { title }] = [this.edits, this.store];
    if (!ids.length || !title) return;
    await this.flush();
    // A step that cannot be titled keeps the caption that it has.
    const titles = await Promise.all(ids.map((id) => title(id).catch(() => null)));
    if (edit !== this.edits || this.typing || this.state.status !== "saved") return;
    const concepts = titles.reduce<Tree>(
      (tree, caption, index) => (caption ? reword(tree, ids[index]!, caption) : tree),
      this.state.concepts,
    );
    if (concepts === this.state.concepts) return;
    this.unsent = concepts;
    this.update({ concepts });
    await this.flush();
  }

  private remembered() {
    return { past: [...this.state.past.slice(1 - UNDO_DEPTH), this.state.concepts], future: [] };
  }

  private update(changes: Partial<EditorState>) {
    this.listedWith.set(this.state.concepts, this.state.ingredients);
    this.state = { ...this.state, ...changes };
    this.listeners.forEach((listener) => listener());
  }

  private revisit(concepts: Tree, history: Pick<EditorState, "past" | "future">) {
    const ingredients = this.listedWith.get(concepts) ?? this.state.ingredients;
    this.show(concepts, { ...history, ingredients });
  }

  private show(concepts: Tree, history: Partial<EditorState>) {
    this.update({ concepts, edited: true, ...history });
    this.queue(concepts);
  }

  private queue(change: Change) {
    this.typing = null;
    this.typed = false;
    this.edits++;
    this.unsent = change;
    void this.flush();
  }

  private async save() {
    if (this.unsent) this.update({ status: "saving", error: undefined });
    let end: Partial<EditorState> = { status: "saved", error: undefined };
    try {
      while (this.unsent || this.behind) await (this.unsent ? this.send(this.unsent) : this.read());
    } catch (error) {
      if (this.unsent)
        end = { status: isStale(error) ? "conflict" : "failed", error: error as Error };
    }
    this.saving = null;
    this.update(end);
  }

  private async send(sent: Change) {
    const { etag, revision, based_on } = this.saved;
    try {
      this.saved = await (typeof sent === "function" ? sent(etag) : this.write(etag, sent));
    } catch (error) {
      if (!isStale(error)) throw error;
      // A refinement has no edit of its own to lose, so it is no cause for a conflict.
      const theirs = await this.store.read();
      if (theirs.revision !== revision + 1 || theirs.based_on !== theirs.revision) throw error;
      this.adopt(theirs);
      return;
    }
    if (this.unsent !== sent) return;
    this.unsent = null;
    // The server's copy has key frames for new concepts.
    const { concepts, ingredients, edited } = this.saved;
    this.update({
      concepts,
      ingredients,
      edited,
      ...(this.saved.based_on === based_on ? {} : NO_HISTORY),
    });
  }

  private async write(etag: string, concepts: Tree) {
    const edit = this.edits;
    const amend = edit === this.written?.edit && etag === this.written.etag;
    const { ingredients } = this.state;
    const saved = await this.store.write(etag, { concepts, ingredients }, amend);
    this.written = { edit, etag: saved.etag };
    return saved;
  }

  private async read() {
    const theirs = await this.store.read();
    this.behind = false;
    // An edit that was made meanwhile is sent first, and finds out for itself.
    if (!this.unsent && theirs.etag !== this.saved.etag) this.adopt(theirs);
  }

  /** Undo stops here: an earlier tree would pass the old answer off as a person's work. */
  private adopt(theirs: Saved) {
    const concepts = carryOver(this.saved.concepts, this.state.concepts, theirs.concepts);
    if (this.unsent && typeof this.unsent !== "function") this.unsent = concepts;
    const ingredients = carryIngredients(
      this.saved.ingredients,
      this.state.ingredients,
      theirs.ingredients,
    );
    this.saved = theirs;
    this.typing &&= { concepts, past: [] };
    this.update({
      concepts,
      ingredients,
      edited: theirs.edited || this.unsent !== null,
      ...NO_HISTORY,
    });
  }
}
