import { Trash2, TriangleAlert } from "lucide-react";
import type { MouseEvent } from "react";
import type { Caution, Concept } from "../../api/types";
import type { Editor } from "../editor";
import { formatClock } from "../format";
import type { Span } from "../tree";
import { IconButton, InlineInput } from "../../ui";
import { withCautions } from "./placing";
import "./Cautions.css";

const LEAD_SECONDS = 0.5;
const TOLD_SECONDS = 8; // a caution has no end, and few take longer to say
const LONGEST = 1000;

interface Props {
  step: Concept;
  onPlay: (excerpt: Span) => void;
}

const excerptOf = ({ start }: Caution) => ({
  start: Math.max(start - LEAD_SECONDS, 0),
  end: start + TOLD_SECONDS,
});
const alone = (event: MouseEvent) => event.stopPropagation();

/** A step's cautions in a row of the tree. A click plays one; the inspector has them for keys. */
export function Cautions({ step, onPlay }: Props) {
  return step.cautions?.map((caution, index) => (
    <button
      key={index}
      className="caution-line"
      tabIndex={-1}
      title={`Play from ${formatClock(caution.start)}`}
      onClick={(event) => {
        alone(event);
        onPlay(excerptOf(caution));
      }}
      onDoubleClick={alone}
    >
      <TriangleAlert role="img" aria-label="Caution" />
      <span dir="auto">{caution.text}</span>
    </button>
  ));
}

/** The same as text, for a card that is itself a button. */
export function CautionLines({ step }: Pick<Props, "step">) {
  return step.cautions?.map(({ text }, index) => (
    <span key={index} className="caution-line">
      <TriangleAlert role="img" aria-label="Caution" />
      <span dir="auto">{text}</span>
    </span>
  ));
}

interface EditorProps extends Props {
  editor: Editor;
  /** The second of a caution that is being added. */
  adding: number | undefined;
  onAdded: () => void;
  onTyping: () => void;
}

/** The selected step's cautions, to play, add to, correct or remove. */
export function CautionEditor({ step, editor, adding, onAdded, onPlay, onTyping }: EditorProps) {
  const cautions = step.cautions ?? [];
  const save = (list: Caution[]) =>
    editor.apply(withCautions(editor.state.concepts, step.id, list));
  if (!cautions.length && adding === undefined) return null;
  return (
    <ul className="caution-editor bare-list" aria-label="Cautions">
      {adding !== undefined && (
        <li className="row">
          <span className="caution-line">
            <TriangleAlert /> <time>{formatClock(adding)}</time>
          </span>
          <InlineInput
            autoFocus
            className="inline-input grow"
            aria-label="New caution"
            placeholder="What not to do, or to watch for"
            dir="auto"
            value=""
            maxLength={LONGEST}
            onFocus={onTyping}
            onCommit={(text) => save([...cautions, { text, start: adding }])}
            onDone={onAdded}
          />
        </li>
      )}
      {cautions.map((caution, index) => (
        <li key={`${step.id} ${caution.start} ${index}`} className="row">
          <button
            className="caution-line"
            aria-label={`Play the caution at ${formatClock(caution.start)}`}
            onClick={() => onPlay(excerptOf(caution))}
          >
            <TriangleAlert /> <time>{formatClock(caution.start)}</time>
          </button>
          <InlineInput
            className="inline-input grow"
            aria-label="Caution"
            dir="auto"
            value={caution.text}
            maxLength={LONGEST}
            onFocus={onTyping}
            onCommit={(text) => save(cautions.with(index, { ...caution, text }))}
          />
          <IconButton
            icon={Trash2}
            label={`Remove “${caution.text}”`}
            data-once
            onClick={() => save(cautions.toSpliced(index, 1))}
          />
        </li>
      ))}
    </ul>
  );
}
