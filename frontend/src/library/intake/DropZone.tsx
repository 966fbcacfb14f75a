import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { getDraft, setDraft } from "../../shell/drafts";
import { Failure } from "../../ui";
import { enqueue } from "../uploads";
import { withSubtitles } from "./companions";
import { droppedFiles } from "./dropped";
import { isTranscript } from "./textFiles";
import { fieldsOf, RECIPE, type Options } from "./UploadOptions";

/** Uploads the files that it is given, or that are dropped anywhere on the page. */
export function useFiles(options: Options) {
  const [over, setOver] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  const watching = useRef(false);

  async function paired(files: File[]) {
    const told = await Promise.all(files.map(isTranscript));
    return withSubtitles(
      files,
      files.filter((_, index) => told[index]),
    );
  }

  function add(folders: File[][]) {
    Promise.all(folders.map(paired)).then(
      (found) => send(found.flat()),
      () => setTrouble("A file cannot be read."),
    );
  }

  function send(pairs: Awaited<ReturnType<typeof paired>>) {
    setTrouble(pairs.length ? undefined : "The folder holds no video, sound or PGN file.");
    // One file is opened, to watch its tree grow, unless its owner has turned to something else.
    const open = (id: string) => {
      const typing = document.activeElement?.matches("textarea, input:not([type=file])");
      if (watching.current && !typing) navigate(`/analyses/${id}`);
    };
    const recipe = getDraft(RECIPE) ?? "";
    let used = false;
    // The box gets the recipe back from an upload that is refused or cancelled.
    const onStopped = () => used || getDraft(RECIPE) || setDraft(RECIPE, recipe);
    function onAccepted(id: string) {
      used = true;
      if (getDraft(RECIPE) === recipe) setDraft(RECIPE, null);
      if (pairs.length === 1) open(id);
    }
    for (const { file, subtitles } of pairs) {
      const fields = fieldsOf(options, recipe);
      if (subtitles) fields.subtitles = subtitles;
      if (/\.pgn\b/i.test(file.name)) delete fields.checkpoint;
      enqueue({ file, fields, onAccepted, onStopped });
    }
    if (pairs.length) setDraft(RECIPE, null);
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop")
      droppedFiles(event).then(add, () => setTrouble("The folder cannot be read."));
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    watching.current = true;
    return () => {
      watching.current = false;
      listening.abort();
    };
  }, []);

  return { add, over, trouble };
}

export function DropZone({ add, over, trouble }: ReturnType<typeof useFiles>) {
  return (
    <>
      <label className="drop-zone" data-over={over}>
        <input
          className="visually-hidden"
          type="file"
          multiple
          aria-label="Choose files"
          onChange={(event) => {
            if (event.target.files?.length) add([[...event.target.files]]);
            event.target.value = "";
          }}
        />
        <Upload />
        <span className="grow">
          <b>Drop videos, subtitles or PGN files</b>
          <span className="muted small">Several at once, or a whole folder</span>
        </span>
        <span className="button">Choose files</span>
      </label>
      {trouble && <Failure error={{ message: trouble }} />}
    </>
  );
}
