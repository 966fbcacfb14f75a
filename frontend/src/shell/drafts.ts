/** Text that was typed and not yet sent. It lasts as long as the tab, reloads included. */
import { useSyncExternalStore } from "react";

const PREFIX = "conceptree.draft.";
const drafts = new Map<string, string | null>();
const listeners = new Set<() => void>();
let forgotten = false;

/** A browser may refuse storage, or run out of it. A draft then lasts until the page is closed. */
function withStorage<T>(action: (storage: Storage) => T) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

export function getDraft(name: string) {
  if (!drafts.has(name))
    drafts.set(
      name,
      withStorage((storage) => storage.getItem(PREFIX + name)),
    );
  return drafts.get(name) ?? null;
}

export function setDraft(name: string, text: string | null) {
  if (forgotten) return;
  drafts.set(name, text);
  withStorage((storage) =>
    text === null ? storage.removeItem(PREFIX + name) : storage.setItem(PREFIX + name, text),
  );
  listeners.forEach((listener) => listener());
}

/** For a page that is about to be left for another owner's. */
export function forgetDrafts() {
  forgotten = true;
  withStorage((storage) => storage.clear());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useDraft = (name: string) => useSyncExternalStore(subscribe, () => getDraft(name));
