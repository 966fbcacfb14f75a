/** State that outlasts a reload, and goes when its owner signs out. */
import { useMemo } from "react";
import { getDraft, setDraft, useDraft } from "../shell/drafts";

export function kept<T extends object>(name: string, initial: T) {
  const read = (text: string | null) => (text ? (JSON.parse(text) as T) : initial);
  return {
    useValue() {
      const text = useDraft(name);
      return useMemo(() => read(text), [text]);
    },
    update: (change: (old: T) => T) => setDraft(name, JSON.stringify(change(read(getDraft(name))))),
  };
}
