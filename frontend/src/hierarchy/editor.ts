/** A tree that is being corrected: undo and redo, and saves that never overtake or overwrite. */
import { ApiError } from "../api/client";
import type { Tree } from "./tree";

export interface Saved {
  etag: string;
  edited: boolean;
  concepts: Tree;
}

/** Where the tree is kept. A write under a stale etag fails with status 412. */
export interface TreeStore {
  read: () => Promise<Saved>;
  write: (etag: string, concepts: Tree) => Promise<Saved>;
  reset: (etag: string) => Promise<Saved>;
}

export interface EditorState {
  concepts: Tree;
  /** Whether the tree is a person's rather than the model's. */
  edited: boolean;
  past: Tree[];
  future: Tree[];
  status: "saved" | "saving" | "conflict" | "failed";
  error?: Error;
}

const UNDO_DEPTH = 200;

export class Editor {
  state: EditorState;
  private etag: string;
  /** What the server has yet to be told. Edits made during a save replace it. */
  private unsent: Tree | "reset" | null = null;
  private listeners = new Set<() => void>();

  constructor(
    private store: TreeStore,
    { etag, edited, concepts }: Saved,
  ) {
    this.etag = etag;
    this.state = { concepts, edited, past: [], future: [], status: "saved" };
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  apply = (concepts: Tree) => {
    if (concepts !== this.state.concepts) this.show(concepts, this.remembered());
  };

  undo = () => {
    const { concepts, past, future } = this.state;
    const previous = past.at(-1);
    if (previous) this.show(previous, { past: past.slice(0, -1), future: [...future, concepts] });
  };

  redo = () => {
    const { concepts, past, future } = this.state;
    const next = future.at(-1);
    if (next) this.show(next, { past: [...past, concepts], future: future.slice(0, -1) });
  };

  /** Go back to the model's answer. That can be undone too. */
  reset = () => {
    this.update(this.remembered());
    this.queue("reset");
  };

  retry = () => void this.save();

  /** End a conflict. The version that is not kept is one undo away. */
  resolve = async (keep: "mine" | "theirs") => {
    try {
      const { etag, edited, concepts } = await this.store.read();
      this.etag = etag;
      if (keep === "mine") {
        this.update({ past: [...this.state.past, concepts], future: [] });
        await this.save();
        return;
      }
      this.unsent = null;
      this.update({ ...this.remembered(), concepts, edited, status: "saved", error: undefined });
    } catch (error) {
      this.update({ status: "failed", error: error as Error });
    }
  };

  private remembered() {
    return { past: [...this.state.past.slice(1 - UNDO_DEPTH), this.state.concepts], future: [] };
  }

  private update(changes: Partial<EditorState>) {
    this.state = { ...this.state, ...changes };
    this.listeners.forEach((listener) => listener());
  }

  private show(concepts: Tree, history: Pick<EditorState, "past" | "future">) {
    this.update({ concepts, edited: true, ...history });
    this.queue(concepts);
  }

  private queue(change: Tree | "reset") {
    this.unsent = change;
    if (this.state.status === "saved" || this.state.status === "failed") void this.save();
  }

  private async save() {
    this.update({ status: "saving", error: undefined });
    try {
      while (this.unsent) {
        const sent = this.unsent;
        const { etag, edited, concepts } = await (sent === "reset"
          ? this.store.reset(this.etag)
          : this.store.write(this.etag, sent));
        this.etag = etag;
        if (this.unsent !== sent) continue;
        this.unsent = null;
        // The server's copy has key frames for new concepts.
        this.update({ concepts, edited });
      }
      this.update({ status: "saved" });
    } catch (error) {
      const stale = error instanceof ApiError && error.status === 412;
      this.update({ status: stale ? "conflict" : "failed", error: error as Error });
    }
  }
}
