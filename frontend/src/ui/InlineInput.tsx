import { useRef, useState, type ComponentProps } from "react";

type Props = {
  value: string;
  /** Called with the trimmed text, unless that is blank or unchanged. */
  onCommit?: (text: string) => void;
  /** Called at each key with the trimmed text; with the first text if that is blank or dropped. */
  onDraft?: (text: string) => void;
  /** Told whether Enter or Escape ended it, which leaves the focus nowhere. */
  onDone?: (byKey: boolean) => void;
  /** Enter keeps the focus here, for a field in which one thing after another is added. */
  repeats?: boolean;
} & Omit<ComponentProps<"input">, "value">;

// Leaving the page is leaving the field, though a browser reports no blur. This comes before the
// listeners that keep what is unsaved.
for (const type of ["beforeunload", "pagehide", "popstate"]) {
  const leaveField = () => document.querySelector<HTMLElement>(".inline-input:focus")?.blur();
  addEventListener(type, leaveField, { capture: true });
}

/** Text that is edited in place: Enter or leaving it keeps the change, and Escape drops it. */
export function InlineInput({ value, onCommit, onDraft, onDone, repeats, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const endedBy = useRef<string>(null);
  const first = useRef(value);

  function finish() {
    const text = draft?.trim();
    const key = endedBy.current;
    endedBy.current = null;
    if (key !== "Escape" && text && text !== value) onCommit?.(text);
    if (key === "Escape" && draft !== null) onDraft?.(first.current);
    setDraft(null);
    onDone?.(key !== null);
  }

  return (
    <input
      className="inline-input"
      autoComplete="off"
      {...rest}
      value={draft ?? value}
      onChange={({ target }) => {
        if (draft === null) first.current = value;
        setDraft(target.value);
        onDraft?.(target.value.trim() || first.current);
      }}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
        event.preventDefault();
        endedBy.current = event.key;
        if (repeats && event.key === "Enter") finish();
        else event.currentTarget.blur();
      }}
    />
  );
}
