import {
  History,
  Image,
  Keyboard,
  Plus,
  Redo2,
  RotateCcw,
  Sparkles,
  TriangleAlert,
  Undo2,
} from "lucide-react";
import { useEffect, useState, type Ref } from "react";
import { CautionEditor } from "../hierarchy/cautions/Cautions";
import type { Editor } from "../hierarchy/editor";
import { addStep, edgeRange, moveEdge, rename, type Edge } from "../hierarchy/edits";
import { formatClock, parseClock } from "../hierarchy/format";
import { useAtPlayhead, type Playhead } from "../hierarchy/playhead";
import { Provenance } from "../hierarchy/Provenance";
import { numberOf, type Place, type Span } from "../hierarchy/tree";
import { hueOf } from "../hierarchy/views";
import { IconButton, InlineInput, Menu } from "../ui";
import { COMMANDS, keyName, type Command } from "./commands";
import { EvidenceList } from "./EvidenceList";
import { MapLink } from "./MapLink";
import { Wordings } from "./Wordings";

export type InspectorDialog = "picture" | "similar" | "revisions" | "keyboard";

interface Props {
  checkpoint: string;
  analysisId: string;
  editor: Editor;
  place: Place | undefined;
  length: number;
  hasPicture: boolean;
  playhead: Playhead;
  captionRef: Ref<HTMLInputElement>;
  /** Typing has begun, and the selection must hold still. */
  onTyping: () => void;
  onRenamed: (byKey: boolean) => void;
  onAddStep: (position: number) => void;
  onPlay: (excerpt: Span) => void;
  onOpen: (dialog: InspectorDialog) => void;
}

/** Whether an edit would change anything at the playhead, tried a few times a second at most. */
function usePossible(playhead: Playhead, possible: (position: number) => boolean) {
  return possible(useAtPlayhead(playhead, (position) => Math.round(position * 10) / 10));
}

function CommandButton({
  command,
  editor,
  id,
  playhead,
}: { command: Command; id: string } & Pick<Props, "editor" | "playhead">) {
  const { concepts } = editor.state;
  const possible = usePossible(playhead, (at) => command.edit(concepts, id, at) !== concepts);
  const { icon: Icon, label, hint, key, actionsOnly } = command;
  const shared = {
    title: `${hint} (${keyName(key)})`,
    disabled: !possible,
    onClick: () => editor.apply(command.edit(concepts, id, playhead.get())),
  };
  if (actionsOnly) return <IconButton icon={Icon} label={label} data-once {...shared} />;
  return (
    <button className="button quiet" {...shared}>
      <Icon /> {label}
    </button>
  );
}

function AddButton({ editor, length, playhead, onAddStep }: Props) {
  const { concepts } = editor.state;
  const possible = usePossible(playhead, (at) => addStep(concepts, at, length) !== concepts);
  return (
    <button className="button quiet" disabled={!possible} onClick={() => onAddStep(playhead.get())}>
      <Plus /> Add a step here
    </button>
  );
}

const LONGEST_CAPTION = 1000;
const HALF_A_TENTH = 0.05; // times are shown in tenths of a second
const STATUS = { saving: "Saving…", conflict: "Not saved", failed: "Not saved" };

/** The selected concept, and the ways to correct it. Its size never changes, or the page would. */
export function Inspector(props: Props) {
  const { editor, place, length, playhead, captionRef, onTyping, onOpen } = props;
  const { concepts, edited, past, future, status } = editor.state;
  const id = place?.concept.id;
  const [note, setNote] = useState<{ id: string; text: string }>();
  const [adding, setAdding] = useState<{ id: string; second: number }>();
  // A field that is taken off the page reports no blur.
  useEffect(() => editor.endTyping, [editor, id]);

  function onFocus() {
    setNote(undefined);
    editor.beginTyping();
    onTyping();
  }

  function addCaution({ concept }: Place) {
    const now = Math.floor(playhead.get() * 10) / 10;
    setAdding({
      id: concept.id,
      second: now > concept.start && now < concept.end ? now : concept.start,
    });
  }

  function typeTime(id: string, edge: Edge, text: string) {
    const to = parseClock(text);
    const [earliest, latest] = edgeRange(concepts, id, edge, length);
    const [from, until] = [earliest, latest].map((time) => formatClock(time, true));
    if (to === undefined) {
      setNote({ id, text: `“${text}” is not a time. Type one such as 1:05 or 65s.` });
    } else if (to < earliest - HALF_A_TENTH || to > latest + HALF_A_TENTH) {
      const advice = "To go further, first merge or delete what is in the way.";
      setNote({ id, text: `The ${edge} can move between ${from} and ${until}. ${advice}` });
    } else editor.apply(moveEdge(concepts, id, edge, to, length));
  }

  const edge = ({ concept }: Place, edge: Edge, label: string) => (
    <InlineInput
      className="inline-input edge"
      aria-label={label}
      title={label}
      value={formatClock(concept[edge], true)}
      onFocus={onFocus}
      onCommit={(text) => typeTime(concept.id, edge, text)}
      onDone={editor.endTyping}
    />
  );

  return (
    <section className="inspector card" aria-label="Selection">
      {place ? (
        <div className="inspector-concept row tinted" style={hueOf(place.high)}>
          <span className="number">{numberOf(place)}</span>
          <InlineInput
            key={place.concept.id}
            ref={captionRef}
            aria-label="Caption"
            title="Rename (R)"
            dir="auto"
            value={place.concept.caption}
            maxLength={LONGEST_CAPTION}
            onFocus={onFocus}
            onDraft={(caption) => editor.type((tree) => rename(tree, place.concept.id, caption))}
            onDone={(byKey) => {
              editor.endTyping();
              props.onRenamed(byKey);
            }}
          />
          <Wordings id={props.analysisId} editor={editor} concept={place.concept} />
          <div className="facts">
            <Provenance concept={place.concept} />
            <span>
              {edge(place, "start", "Start")}–{edge(place, "end", "End")}
            </span>
          </div>
        </div>
      ) : (
        <div className="inspector-concept row">
          <p className="grow muted">Choose a step or an action to correct it, or drag its edges.</p>
          <AddButton {...props} />
        </div>
      )}
      <div key={`details ${id}`} className="inspector-details">
        {note && note.id === id && (
          <p className="inspector-note small" role="alert">
            {note.text}
          </p>
        )}
        {place && (
          <CautionEditor
            {...props}
            step={place.step}
            adding={adding?.id === id ? adding?.second : undefined}
            onAdded={() => setAdding(undefined)}
          />
        )}
        {place && <EvidenceList concept={place.concept} onPlay={props.onPlay} />}
      </div>
      <div className="inspector-tools row wrap">
        {COMMANDS.map((command) => (
          <CommandButton key={command.key} id={id ?? ""} {...{ command, editor, playhead }} />
        ))}
        <button
          className="button quiet"
          aria-label="Add a caution"
          title="Add a caution"
          disabled={!place}
          onClick={() => addCaution(place!)}
        >
          <TriangleAlert /> <span>Caution</span>
        </button>
        {props.hasPicture && (
          <button
            className="button quiet"
            title="Choose its picture"
            disabled={!place}
            onClick={() => onOpen("picture")}
          >
            <Image /> <span>Picture</span>
          </button>
        )}
        <button
          className="button quiet"
          title="More like this"
          disabled={!place}
          onClick={() => onOpen("similar")}
        >
          <Sparkles /> <span>More like this</span>
        </button>
        <MapLink {...props} />
        <div className="row inspector-history">
          <span className="muted small" role="status">
            {status === "saved" ? (edited ? "Edits saved" : "") : STATUS[status]}
          </span>
          <IconButton icon={Undo2} label="Undo" disabled={!past.length} onClick={editor.undo} />
          <IconButton icon={Redo2} label="Redo" disabled={!future.length} onClick={editor.redo} />
          <Menu
            label="More"
            items={[
              {
                label: "Reset to the model's answer",
                icon: RotateCcw,
                run: editor.reset,
                disabled: !edited,
              },
              { label: "Versions", icon: History, run: () => onOpen("revisions") },
              { label: "Keyboard", icon: Keyboard, run: () => onOpen("keyboard") },
            ]}
          />
        </div>
      </div>
    </section>
  );
}
