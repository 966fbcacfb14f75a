import { queryOptions } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { refresh } from "../api/queries";
import type { Schemas } from "../api/types";
import { uploadFile } from "../api/upload";

export type Game = Schemas["GameAnalysis"];
export type Opening = Schemas["Opening"];
export type Tags = Game["tags"];

/** The analysis of one game's text. Nothing is stored. */
export const labelQuery = (moves: string) =>
  queryOptions({
    queryKey: ["chess-label", moves],
    queryFn: () => unwrap(api.POST("/api/v1/chess/label", { body: { moves } })),
    staleTime: Infinity,
  });

/** One game of an upload with its copies in any other, read when it is asked for. */
export const gameQuery = (id: string, game: number) =>
  queryOptions({
    queryKey: ["analyses", "game", id, game],
    queryFn: () =>
      unwrap(api.GET("/api/v1/analyses/{id}/games/{game}", { params: { path: { id, game } } })),
  });

/** A tag's value, unless it is one of PGN's marks for "unknown". */
export function known(tags: Tags, name: string) {
  const value = tags[name]?.trim();
  return value && /[^?.\-\s]/.test(value) ? value : undefined;
}

export function playersOf(tags: Tags) {
  const [white, black] = [known(tags, "White"), known(tags, "Black")];
  return (white ?? black) && `${white ?? "Unknown"} – ${black ?? "Unknown"}`;
}

/** "2018.04.??" is shown as "2018-04". */
export function dateOf(tags: Tags) {
  const date = known(tags, "Date") ?? known(tags, "UTCDate") ?? known(tags, "EventDate");
  return date && /^\d{4}\./.test(date) ? date.replace(/\.\?.*/, "").replaceAll(".", "-") : date;
}

export const formatResult = (result: string) => result.replaceAll("1/2", "½").replace("-", "–");

/** Put a text of moves in the library, and give the new analysis's id. */
export async function saveMoves(text: string, game: Game | undefined) {
  const title = game
    ? (playersOf(game.tags) ?? game.opening?.name ?? "Pasted game")
    : "Pasted games";
  const id = await uploadFile(new File([text], "pasted.pgn"), { title: title.slice(0, 200) });
  void refresh();
  return id;
}
