import { useEffect, useEffectEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { Dialog } from "../ui";
import { COMMANDS, keyName } from "./commands";

/** Named as "s", "Delete" or "Ctrl+Shift+z". Command counts as Ctrl. */
type Shortcuts = Record<string, (() => void) | undefined>;

/** The timeline or the view of the tree that has the focus, if any has. */
export const focusedTree = () => document.activeElement?.closest<HTMLElement>("[data-tree]");

/** Run the page's shortcuts. Those that edit go `inTree`, so that stray typing changes nothing. */
export function useShortcuts(anywhere: Shortcuts, inTree: Shortcuts = {}) {
  const clicked = useRef<Element>(null);
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.defaultPrevented || target.closest("input, textarea, select, dialog, [role=menu]"))
      return;
    if (event.key === "Tab") clicked.current = null;
    // Space presses a button that the keyboard came to, but plays after a click on one.
    if (event.key === " " && target.matches("button, summary") && target !== clicked.current)
      return;
    // Many keyboards need Alt or AltGr for brackets, but Alt with an arrow is the browser's.
    if (event.altKey && event.key.length > 1) return;
    const control = (event.ctrlKey || event.metaKey) && !event.altKey;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const name = control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
    const tree = focusedTree();
    const run = anywhere[name] ?? (tree && inTree[name]);
    if (!run) return;
    event.preventDefault();
    // A key that is held down goes on seeking or undoing, but deletes or merges only once.
    if (!event.repeat || control || key.startsWith("Arrow") || "np".includes(key)) flushSync(run);
    // An edit may remove the very concept that had the focus.
    if (document.activeElement === document.body) tree?.focus({ preventScroll: true });
  });
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onPointerDown = ({ target }: Event) =>
      (clicked.current = (target as Element).closest("button"));
    addEventListener("keydown", (event) => onKeyDown(event), { signal });
    addEventListener("pointerdown", onPointerDown, { signal });
    return () => listening.abort();
  }, []);
}

type Keys = [keys: string[], meaning: string][];

const ANYWHERE: Keys = [
  [["Space"], "Play or pause"],
  [["←", "→"], "Back or forward 5 seconds"],
  [["P", "N"], "Previous or next step"],
  [["/"], "Ask about this video"],
  [["Ctrl+Z", "Ctrl+Shift+Z"], "Undo or redo"],
  [["Ctrl+wheel"], "Zoom the timeline"],
];
const IN_TREE: Keys = [
  [["R"], "Rename"],
  [["[", "]"], "Move the start or the end to the playhead"],
  ...COMMANDS.map(({ key, hint }): Keys[number] => [[keyName(key)], hint]),
  [["A"], "Add a step in the gap at the playhead"],
];

function KeyList({ keys }: { keys: Keys }) {
  return (
    <dl className="shortcuts">
      {keys.map(([keys, meaning]) => (
        <div key={meaning} className="row">
          <dt className="grow">{meaning}</dt>
          <dd className="row">
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard" onClose={onClose}>
      <KeyList keys={ANYWHERE} />
      <h3>While the timeline or the tree has the focus</h3>
      <KeyList keys={IN_TREE} />
    </Dialog>
  );
}
