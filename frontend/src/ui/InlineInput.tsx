import { useRef, useState, type ComponentProps } from "react";

type Props = {
  value: string;
  /** Called with the trimmed text, unless that is blank or unchanged. */
  onCommit?: (text: string) => void;
  /** Called at each key with the trimmed text; with the first text if that is blank or dropped. */
  onDraft?: (text: string) => void;
  onDone?: () => void;
} & Omit<ComponentProps<"input">, "value">;

/** Text that is edited in place: Enter or leaving it keeps the change, and Escape drops it. */
export function InlineInput({ value, onCommit, onDraft, onDone, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const dropped = useRef(false);
  const first = useRef(value);

  function finish() {
    const text = draft?.trim();
    if (!dropped.current && text && text !== value) onCommit?.(text);
    if (dropped.current && draft !== null) onDraft?.(first.current);
    dropped.current = false;
    setDraft(null);
    onDone?.();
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
        dropped.current = event.key === "Escape";
        // The keys are the page's shortcuts again, and Tab goes on from here.
        event.currentTarget.blur();
      }}
    />
  );
}
