import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import type { UploadFields } from "../../api/upload";
import { RecipePreview } from "../../recipe/RecipePreview";
import { setDraft, useDraft } from "../../shell/drafts";

export const DEFAULTS = { speech: true, checkpoint: "" };
export type Options = typeof DEFAULTS;
export const RECIPE = "upload recipe";

export function fieldsOf(options: Options, recipe: string) {
  const fields: UploadFields = {};
  if (recipe.trim()) fields.commentary = recipe;
  if (!options.speech) fields.speech = "false";
  if (options.checkpoint) fields.checkpoint = options.checkpoint;
  return fields;
}

export function UploadOptions(props: { value: Options; onChange: (value: Options) => void }) {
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
