/** What the list and the tree show lives in the address, under the API's own parameter names. */

import { useSearch } from "wouter";
import { navigate } from "wouter/use-browser-location";
import type { operations } from "../../api/schema";
import type { Schemas } from "../../api/types";

type ListQuery = NonNullable<operations["list_all_games"]["parameters"]["query"]>;
export type Selection = Omit<ListQuery, "cursor" | "limit" | "order">;

/** A family, a variation of it, a line of that. An empty name stands for the games without one. */
export type Path = string[];

type Changes = Record<string, string | string[] | null | undefined>;

const LEVELS = ["family", "variation", "line"] as const;

export function useParams() {
  useSearch();
  return new URLSearchParams(location.search);
}

/** The present address with these parameters changed. Null removes one. */
export function addressWith(changes: Changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    url.searchParams.delete(name);
    for (const one of [value ?? []].flat()) url.searchParams.append(name, one);
  }
  return url.pathname + url.search;
}

/** Any real change also starts the list again from its first page, unless it turns the page. */
export function change(changes: Changes) {
  const now = new URLSearchParams(location.search);
  const differs = ([name, value]: [string, Changes[string]]) =>
    JSON.stringify(now.getAll(name)) !== JSON.stringify([value ?? []].flat());
  if (!Object.entries(changes).some(differs)) return;
  navigate(addressWith({ cursor: null, ...changes }), { replace: true });
}

/** A game of the list, opened at `ply` or else at its opening. */
export function addressOfGame(game: Schemas["GameEntry"], ply?: number) {
  return addressWith({
    // On an upload's own page too, a mended game is another upload's.
    upload: location.pathname.endsWith(game.analysis_id) ? null : game.analysis_id,
    game: String(game.game),
    side: game.colour === "black" ? game.colour : null,
    moves: null,
    ply: ply?.toString(),
  });
}

/** Whose results are told. */
export const sideOf = ({ player, colour }: Selection) =>
  player?.join(" and ") || (colour === "black" ? "Black" : "White");

export function oneOf<Key extends string>(choices: Record<Key, string>, value: string | null) {
  return value !== null && Object.hasOwn(choices, value) ? (value as Key) : undefined;
}

export const COLOURS = { white: "As White", black: "As Black" };
export const OUTCOMES = { win: "Wins", draw: "Draws", loss: "Losses", unfinished: "Unfinished" };

export const SPEEDS = {
  bullet: "Bullet",
  blitz: "Blitz",
  rapid: "Rapid",
  classical: "Classical",
  correspondence: "Correspondence",
};

export const NO_FILTERS = {
  q: null,
  player: null,
  colour: null,
  since: null,
  until: null,
  with_error: null,
  outcome: null,
  time_control: null,
  min_rating: null,
  max_rating: null,
  family: null,
  variation: null,
  line: null,
  as: null,
};

/** The filters that the tree and the list share. */
export function selectionOf(params: URLSearchParams, upload: string | undefined): Selection {
  const text = (name: string) => params.get(name) || undefined;
  const rating = (name: string) =>
    /^\d{1,4}$/.test(text(name) ?? "") ? Number(text(name)) : undefined;
  const speed = oneOf(SPEEDS, params.get("time_control"));
  return {
    analysis: upload ? [upload] : params.getAll("analysis"),
    repeats: params.has("repeats") || undefined,
    q: text("q"),
    player: params.getAll("player"),
    colour: oneOf(COLOURS, params.get("colour")),
    since: text("since"),
    until: text("until"),
    with_error: params.has("with_error") || undefined,
    time_control: speed && [speed],
    min_rating: rating("min_rating"),
    max_rating: rating("max_rating"),
  };
}

export function pathOf(params: URLSearchParams): Path {
  const names = LEVELS.map((level) => params.get(level));
  return names.slice(0, [...names, null].indexOf(null)) as Path;
}

export const pathAsParams = ([family, variation, line]: Path) => ({ family, variation, line });

/** Whether results are told for White in some games and for Black in others. */
export const hasBothColours = ({ player, colour }: Selection) => !!player?.length && !colour;

/** The colour of the branch that is chosen in a tree that has the colours apart. */
export const branchColourOf = (params: URLSearchParams, selection: Selection) =>
  hasBothColours(selection) && params.has("family") ? oneOf(COLOURS, params.get("as")) : undefined;

const UNNAMED = ["No opening name", "No named variation", "No named line"];

/** What the last step of a path is called. */
export const titleOf = (path: Path) => path.at(-1) || UNNAMED[path.length - 1];
