import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "../ui";

/** A browser has no clipboard for a page without HTTPS. The text is then shown, to copy from. */
export function CopyButton({ text, label }: { text: string | null; label: string }) {
  const [copied, setCopied] = useState<string>();
  const [asking, setAsking] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  const done = text === copied;

  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      setAsking(true);
    }
  }

  function copySelection(text: string) {
    field.current?.select();
    if (!document.execCommand("copy")) return;
    setCopied(text);
    setAsking(false);
  }

  return (
    <>
      <button className="button" disabled={!text} onClick={() => text && void copy(text)}>
        {done ? <Check /> : <Copy />} <span aria-live="polite">{done ? "Copied" : label}</span>
      </button>
      {asking && text && (
        <Dialog title="The list" onClose={() => setAsking(false)}>
          <textarea ref={field} aria-label="The list" readOnly rows={12} value={text} />
          <button className="button primary" onClick={() => copySelection(text)}>
            <Copy /> Copy
          </button>
        </Dialog>
      )}
    </>
  );
}
