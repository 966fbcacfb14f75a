import { useEffect, useEffectEvent, useRef } from "react";
import { Dialog } from "../ui";
import { COMMANDS, keyName } from "./commands";

/** Run the page's shortcuts, named as "s", "Delete" or "Ctrl+Shift+z". Command counts as Ctrl. */
export function useShortcuts(shortcuts: Record<string, (() => void) | undefined>) {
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
    const run = shortcuts[control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key];
    if (!run) return;
    event.preventDefault();
    // A key that is held down goes on seeking or undoing, but deletes or merges only once.
    if (!event.repeat || control || key.startsWith("Arrow") || "np".includes(key)) run();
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

const KEYS: [string[], string][] = [
  [["Space"], "Play or pause"],
  [["←", "→"], "Back or forward 5 seconds"],
  [["P", "N"], "Previous or next step"],
  [["/"], "Ask about this video"],
  [["R"], "Rename"],
  [["[", "]"], "Move the start or the end to the playhead"],
  ...COMMANDS.map(({ key, hint }): [string[], string] => [[keyName(key)], hint]),
  [["A"], "Add a step in the gap at the playhead"],
  [["Ctrl+Z", "Ctrl+Shift+Z"], "Undo or redo"],
  [["Ctrl+wheel"], "Zoom the timeline"],
];

export function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard" onClose={onClose}>
      <dl className="shortcuts">
        {KEYS.map(([keys, meaning]) => (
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
    </Dialog>
  );
}
