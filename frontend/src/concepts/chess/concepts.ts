import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { groupAddress, openingAddress } from "../../shell/mapAddress";

export type ChessConcept = Schemas["ChessConcept"];

/** The concept that is chosen, if any, and whose games are counted. */
export interface Asked {
  opening?: string;
  moves?: string;
  start?: number;
  player: string[];
  colour?: "white" | "black";
}

export const addressOf = ({ kind, name, moves, start }: ChessConcept) =>
  kind === "group" ? groupAddress(moves, start) : openingAddress(name);

/** Without the name of what it stands under. */
export const shortName = ({ name }: ChessConcept, under = name.split(": ")[0]!) =>
  (name.startsWith(under) && /^[:,] (.*)/.exec(name.slice(under.length))?.[1]) || name;

/** One's own games where there are any, and else the book's lines. */
export function howOften({ games: { games, score }, lines }: ChessConcept) {
  if (!games) return count(lines, "line");
  return count(games, "game") + (score === null ? "" : ` · ${Math.round(score * 100)}%`);
}
