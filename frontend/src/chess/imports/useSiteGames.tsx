import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { isWorking } from "../../api/queries";
import type { Reading } from "../../ui/PasteForm";
import { ImportState } from "./ImportState";
import { SiteChoice } from "./SiteChoice";
import { isChessLink, playerIn, type Site } from "./sources";
import { startImport, useImports } from "./useImports";
import "./imports.css";

/**
 * For a text that is a player's name, or that has links to Lichess or Chess.com.
 * `onLeft` gets the links that are still to be sent.
 */
export function useSiteGames(
  text: string,
  links: string[],
  onLeft: (links: string[]) => void,
): Reading | undefined {
  const [site, setSite] = useState<Site>("lichess");
  const [url, ...more] = links.filter(isChessLink);
  const player = playerIn(text);
  const asked = url ? { url } : { site, player };
  const isAsked = (body: unknown) => JSON.stringify(body) === JSON.stringify(asked);

  const { started, start, stop, error } = useImports((page, body) => {
    if (!isAsked(body)) return; // its owner has turned to something else
    onLeft([]);
    navigate(page);
  });
  const several = useMutation({
    async mutationFn(all: string[]) {
      let left = all;
      for (const link of all.filter(isChessLink)) {
        await startImport({ url: link });
        onLeft((left = left.filter((other) => other !== link)));
      }
      return left;
    },
  });
  if (!url && !player) return undefined;

  if (links.length > 1) {
    return {
      pending: several.isPending,
      submit: () =>
        several.mutate(links, { onSuccess: (left) => left.length || navigate("/games") }),
      preview:
        several.error && several.variables.includes(url!) ? (
          <p className="refused">{several.error.message}</p>
        ) : (
          <p className="muted">
            The games at {more.length ? `${more.length + 1} links` : "one link"} go to My games.
          </p>
        ),
    };
  }
  const current = isAsked(start.variables);
  const state = current ? started : undefined;
  const working = !!state && isWorking(state);
  return {
    pending: working || (current && start.isPending),
    submit: () => start.mutate(asked),
    preview: (
      <>
        {player && (
          <div className="row wrap">
            <span className="muted">The games of {player} on</span>
            <SiteChoice site={site} onChange={setSite} />
          </div>
        )}
        {current && error && <p className="refused">{error.message}</p>}
        {state ? (
          <div className="row">
            <ImportState state={state} />
            {working && (
              <button type="button" className="button" onClick={() => stop.mutate(state.id)}>
                Stop
              </button>
            )}
          </div>
        ) : (
          url && <p className="muted">A link to chess games: they are fetched with their notes.</p>
        )}
      </>
    ),
  };
}
