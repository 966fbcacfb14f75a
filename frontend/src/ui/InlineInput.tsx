import { useRef, useState, type ComponentProps } from "react";

type Props = {
  value: string;
  /** Called with the trimmed text, unless that is blank or unchanged. */
  onCommit: (text: string) => void;
  onDone?: () => void;
} & Omit<ComponentProps<"input">, "value">;

/** Text that is edited in place: Enter or leaving it keeps the change, and Escape drops it. */
export function InlineInput({ value, onCommit, onDone, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const dropped = useRef(false);

  function finish() {
    const text = draft?.trim();
    if (!dropped.current && text && text !== value) onCommit(text);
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
      onChange={(event) => setDraft(event.target.value)}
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
