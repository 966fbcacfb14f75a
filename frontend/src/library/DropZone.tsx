import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { api, unwrap } from "../api/client";
import type { UploadFields } from "../api/upload";
import { RecipePreview } from "../recipe/RecipePreview";
import { getDraft, setDraft, useDraft } from "../shell/drafts";
import { Failure } from "../ui";
import { withSubtitles } from "./companions";
import { droppedFiles } from "./dropped";
import { Sample } from "./Sample";
import { enqueue } from "./uploads";

const DEFAULTS = { speech: true, checkpoint: "" };
const RECIPE = "upload recipe";

function UploadOptions(props: {
  value: typeof DEFAULTS;
  onChange: (value: typeof DEFAULTS) => void;
}) {
  const { value, onChange } = props;
  const recipe = useDraft(RECIPE) ?? "";
  const [opened, setOpened] = useState(false);
  const { data } = useQuery({
    queryKey: ["checkpoints"],
    queryFn: () => unwrap(api.GET("/api/v1/checkpoints")),
  });
  const checkpoints = data?.items.filter((found) => found.kind === "video" && !found.default) ?? [];

  return (
    <details
      className="upload-options"
      // A recipe that the next upload will take must be in sight.
      open={opened || recipe !== ""}
      onToggle={(event) => setOpened(event.currentTarget.open)}
    >
      <summary>Recipe and other options</summary>
      <div className="stack">
        <label className="field">
          Recipe to align to the next upload
          <textarea
            rows={3}
            placeholder={"Paste it as you found it, or your own chapters:\n0:00 Intro\n0:45 Dough"}
            value={recipe}
            onChange={(event) => setDraft(RECIPE, event.target.value)}
          />
        </label>
        <RecipePreview text={recipe} onChange={(text) => setDraft(RECIPE, text)} />
        <label className="row">
          <input
            type="checkbox"
            checked={value.speech}
            onChange={(event) => onChange({ ...value, speech: event.target.checked })}
          />
          Listen to what is said
        </label>
        {checkpoints.length > 0 && (
          <label className="field">
            Checkpoint
            <select
              value={value.checkpoint}
              onChange={(event) => onChange({ ...value, checkpoint: event.target.value })}
            >
              <option value="">Default</option>
              {checkpoints.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
    </details>
  );
}

/** Takes files from its button, or dropped anywhere on the page. */
export function DropZone() {
  const [options, setOptions] = useState(DEFAULTS);
  const [over, setOver] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  const watching = useRef(false);

  function add(folders: File[][]) {
    const pairs = folders.flatMap(withSubtitles);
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
      const fields: UploadFields = {};
      if (subtitles) fields.subtitles = subtitles;
      if (recipe.trim()) fields.commentary = recipe;
      if (!options.speech) fields.speech = "false";
      if (options.checkpoint && !/\.pgn\b/i.test(file.name)) fields.checkpoint = options.checkpoint;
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

  return (
    <section className="drop-card card" aria-label="Upload">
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
        <b>Drop videos, subtitles or PGN files</b>
        <span className="muted small">Several at once, or a whole folder</span>
        <span className="button primary">Choose files</span>
      </label>
      {trouble && <Failure error={{ message: trouble }} />}
      <UploadOptions value={options} onChange={setOptions} />
      <Sample onFile={(file) => add([[file]])} />
    </section>
  );
}
