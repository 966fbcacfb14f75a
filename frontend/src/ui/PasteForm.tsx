import { useId, type ReactNode } from "react";

/** What is made of a pasted text: a word on how it reads, and the way to send it. */
export interface Reading {
  preview: ReactNode;
  submit: () => void;
  pending: boolean;
}

interface Props extends Reading {
  label: string;
  text: string;
  onChange: (text: string) => void;
  rows: number;
  placeholder?: string;
  /** Whether Enter alone sends it. Ctrl+Enter always does. */
  oneLine?: boolean;
}

export function PasteForm(props: Props) {
  const { text, pending } = props;
  const id = useId();
  const blank = !text.trim();
  return (
    <form
      className="paste-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blank && !pending) props.submit();
      }}
    >
      <label htmlFor={id}>{props.label}</label>
      <textarea
        id={id}
        value={text}
        rows={props.rows}
        placeholder={props.placeholder}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        aria-describedby={`${id}preview`}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={(event) => {
          const sends = event.ctrlKey || event.metaKey || (props.oneLine && !event.shiftKey);
          if (event.key !== "Enter" || !sends) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <div className="row">
        <div id={`${id}preview`} className="paste-preview grow" role="status">
          {!blank && props.preview}
        </div>
        <button className="button primary" disabled={blank || pending}>
          {pending ? "Analysing…" : "Analyse"}
        </button>
      </div>
    </form>
  );
}
