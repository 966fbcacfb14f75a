import { useMutation } from "@tanstack/react-query";
import { navigate } from "wouter/use-browser-location";
import { refresh } from "../../api/queries";
import { upload } from "../../api/upload";
import { getDraft, setDraft } from "../../shell/drafts";
import type { Reading } from "../../ui/PasteForm";
import { fieldsOf, RECIPE, type Options } from "./UploadOptions";

/** Queues a job for each link. `onLeft` gets those that are still to be sent, as each one goes. */
export function useVideoLinks(
  links: string[],
  options: Options,
  onLeft: (links: string[]) => void,
): Reading {
  const send = useMutation({
    async mutationFn(wanted: string[]) {
      const recipe = getDraft(RECIPE) ?? "";
      const ids = [];
      for (const url of wanted) {
        ids.push(await upload({ url, ...fieldsOf(options, recipe) }));
        onLeft(wanted.slice(ids.length));
      }
      if (getDraft(RECIPE) === recipe) setDraft(RECIPE, null);
      return ids;
    },
    onSettled: () => void refresh(),
  });
  const refused = send.error && links.length > 0 && send.variables.at(-1) === links.at(-1);
  return {
    pending: send.isPending,
    submit: () =>
      send.mutate(links, {
        onSuccess: (ids) => ids.length === 1 && navigate(`/analyses/${ids[0]}`),
      }),
    preview: refused ? (
      <p className="refused">{send.error.message}</p>
    ) : (
      <p className="muted">
        {links.length === 1 ? "A link: its video" : `${links.length} links: each video`} is fetched
        with its title, chapters, subtitles and recipe.
      </p>
    ),
  };
}
