import { useState, type ComponentProps } from "react";

type Props = {
  value: string;
  /** Called with the trimmed text, unless that is blank or unchanged. */
  onCommit: (text: string) => void;
  onDone?: () => void;
} & Omit<ComponentProps<"input">, "value">;

/** Text that is edited in place: Enter or leaving it keeps the change, and Escape drops it. */
export function InlineInput({ value, onCommit, onDone, ...rest }: Props) {
  const [draft, setDraft] = useState<string | null>(null);

  function finish(keep: boolean) {
    const text = draft?.trim();
    if (keep && text && text !== value) onCommit(text);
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
      onBlur={() => finish(true)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
        event.preventDefault();
        finish(event.key === "Enter");
      }}
    />
  );
}
