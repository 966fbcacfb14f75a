import { useImperativeHandle, useRef, useState, type Ref } from "react";
import { flushSync } from "react-dom";
import type { Concept } from "../api/types";
import type { Editor } from "../hierarchy/editor";
import { addStep, moveEdge, setPicture } from "../hierarchy/edits";
import { spanAt, type Place, type Span } from "../hierarchy/tree";
import { SimilarDialog } from "../search/SimilarDialog";
import { COMMANDS, type Command } from "./commands";
import { Inspector, type InspectorDialog } from "./Inspector";
import { PictureDialog } from "./PictureDialog";
import { RevisionsDialog } from "./Revisions";
import { focusedTree, ShortcutsDialog, useShortcuts } from "./shortcuts";
import type { Playback } from "./usePlayback";

export interface CorrectionsHandle {
  addStep: (position: number) => void;
  startRenaming: () => void;
  showVersions: () => void;
}

interface Props {
  ref: Ref<CorrectionsHandle>;
  id: string;
  checkpoint: string;
  editor: Editor;
  length: number;
  hasPicture: boolean;
  place: Place | undefined;
  playback: Playback;
  onSelect: (concept: Concept) => void;
  onExcerpt: (concept: Concept, excerpt: Span) => void;
}

/** The inspector, with the keys and dialogs that go with it. */
export function Corrections({ ref, ...props }: Props) {
  const { id, editor, length, hasPicture, place, playback, onSelect, onExcerpt } = props;
  const { playhead, pause } = playback;
  const caption = useRef<HTMLInputElement>(null);
  const [dialog, setDialog] = useState<InspectorDialog | null>(null);
  const close = () => setDialog(null);
  const renamedFrom = useRef<HTMLElement>(null);

  function startRenaming(from = focusedTree()) {
    renamedFrom.current = (caption.current && from) ?? null;
    caption.current?.focus();
    caption.current?.select();
  }

  function onRenamed(byKey: boolean) {
    if (byKey) renamedFrom.current?.focus({ preventScroll: true });
    renamedFrom.current = null;
  }

  function onAddStep(position: number) {
    const { concepts } = editor.state;
    const edited = addStep(concepts, position, length);
    if (edited === concepts) return;
    const from = focusedTree();
    // Its caption's field must exist before it can take the focus.
    flushSync(() => {
      editor.apply(edited);
      onSelect(spanAt(edited, position)!);
    });
    startRenaming(from);
  }
  useImperativeHandle(ref, () => ({
    addStep: onAddStep,
    startRenaming,
    showVersions: () => setDialog("revisions"),
  }));

  const run = (edit: Command["edit"]) => () => {
    if (place) editor.apply(edit(editor.state.concepts, place.concept.id, playhead.get()));
  };
  const keys = Object.fromEntries(COMMANDS.map(({ key, edit }) => [key, run(edit)]));
  useShortcuts(
    {
      "?": () => setDialog("keyboard"),
      "Ctrl+z": editor.undo,
      "Ctrl+y": editor.redo,
      "Ctrl+Shift+z": editor.redo,
    },
    {
      ...keys,
      // The key that a Mac calls Delete.
      Backspace: keys.Delete,
      "[": run((tree, id, at) => moveEdge(tree, id, "start", at, length)),
      "]": run((tree, id, at) => moveEdge(tree, id, "end", at, length)),
      r: () => startRenaming(),
      F2: () => startRenaming(),
      a: () => onAddStep(playhead.get()),
    },
  );

  return (
    <>
      <Inspector
        analysisId={id}
        {...{ editor, place, length, hasPicture, playhead, onAddStep, onRenamed }}
        checkpoint={props.checkpoint}
        captionRef={caption}
        onTyping={pause}
        onPlay={(excerpt) => place && onExcerpt(place.concept, excerpt)}
        onOpen={(dialog) => {
          pause();
          setDialog(dialog);
        }}
      />
      {dialog === "keyboard" && <ShortcutsDialog onClose={close} />}
      {dialog === "revisions" && <RevisionsDialog id={id} editor={editor} onClose={close} />}
      {dialog === "picture" && place && (
        <PictureDialog
          {...{ id, length }}
          concept={place.concept}
          position={playhead.get()}
          onChoose={(picture) =>
            editor.apply(setPicture(editor.state.concepts, place.concept.id, picture))
          }
          onClose={close}
        />
      )}
      {dialog === "similar" && place && (
        <SimilarDialog id={id} concept={place.concept} onClose={close} />
      )}
    </>
  );
}
