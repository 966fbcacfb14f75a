import { History, Keyboard, Plus, Redo2, RotateCcw, Sparkles, Undo2 } from "lucide-react";
import type { Ref } from "react";
import type { Editor } from "../hierarchy/editor";
import { addStep, moveEdge, rename, type Edge } from "../hierarchy/edits";
import { formatClock, parseClock } from "../hierarchy/format";
import { useAtPlayhead, type Playhead } from "../hierarchy/playhead";
import { Provenance } from "../hierarchy/Provenance";
import { numberOf, type Place } from "../hierarchy/tree";
import { hueOf } from "../hierarchy/views";
import { IconButton, InlineInput, Menu } from "../ui";
import { COMMANDS, keyName, type Command } from "./commands";
import { EvidenceList } from "./EvidenceList";

export type InspectorDialog = "similar" | "revisions" | "keyboard";

interface Props {
  editor: Editor;
  place: Place | undefined;
  length: number;
  playhead: Playhead;
  captionRef: Ref<HTMLInputElement>;
  /** Typing has begun, and the selection must hold still. */
  onTyping: () => void;
  onAddStep: (position: number) => void;
  onPlay: (second: number) => void;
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
  if (actionsOnly) return <IconButton icon={Icon} label={label} {...shared} />;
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

const STATUS = { saving: "Saving…", conflict: "Not saved", failed: "Not saved" };

/** The selected concept, and the ways to correct it. */
export function Inspector(props: Props) {
  const { editor, place, length, playhead, captionRef, onTyping, onOpen } = props;
  const { concepts, edited, past, future, status } = editor.state;

  const edge = ({ concept }: Place, edge: Edge, label: string) => (
    <InlineInput
      className="inline-input edge"
      aria-label={label}
      title={label}
      value={formatClock(concept[edge], true)}
      onFocus={onTyping}
      onCommit={(text) => {
        const to = parseClock(text);
        if (to !== undefined) editor.apply(moveEdge(concepts, concept.id, edge, to, length));
      }}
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
            onFocus={onTyping}
            onCommit={(caption) => editor.apply(rename(concepts, place.concept.id, caption))}
          />
          <div className="facts">
            <Provenance concept={place.concept} />
            <span>
              {edge(place, "start", "Start")}–{edge(place, "end", "End")}
            </span>
          </div>
        </div>
      ) : (
        <p className="inspector-concept row muted">
          Choose a step or an action to correct it, or drag its edges.
        </p>
      )}
      {place && <EvidenceList concept={place.concept} onPlay={props.onPlay} />}
      <div className="inspector-tools row wrap">
        {place ? (
          <>
            {COMMANDS.filter(({ actionsOnly }) => !actionsOnly || place.low !== null).map(
              (command) => (
                <CommandButton
                  key={command.key}
                  id={place.concept.id}
                  {...{ command, editor, playhead }}
                />
              ),
            )}
            <button className="button quiet" onClick={() => onOpen("similar")}>
              <Sparkles /> More like this
            </button>
          </>
        ) : (
          <AddButton {...props} />
        )}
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
              { label: "Earlier revisions", icon: History, run: () => onOpen("revisions") },
              { label: "Keyboard", icon: Keyboard, run: () => onOpen("keyboard") },
            ]}
          />
        </div>
      </div>
    </section>
  );
}
