import type { Schemas } from "../../api/types";

export type Import = Schemas["Import"];
export type Site = Import["site"];

export const SITES: Record<Site, string> = { lichess: "Lichess", "chess.com": "Chess.com" };

const LINK = /^(https?:\/\/)?((www|m|api)\.)?(lichess\.org|chess\.com)([/?#]\S*)?$/i;
const NAME = /^(?=.*[a-z])[a-z\d][\w-]{2,29}$/i;
// Also those that are still being typed, as "e2e" is.
const MOVES = /^([KQRBNP]?[a-h]?[1-8]?[x-]?[a-h][1-8]-?)+[KQRBNP]?[a-h]?$|^O-O|^startpos$/;

export const isChessLink = (link: string) => LINK.test(link);

/** The user name that a pasted text is, unless it could be moves. "@" marks it as a name. */
export function playerIn(text: string) {
  const word = text.trim();
  if (/^@[\w-]{2,50}$/.test(word)) return word.slice(1);
  return NAME.test(word) && !MOVES.test(word) ? word : undefined;
}

/** Where its games are shown, once there are any. */
export function pageOf({ player, status, analyses }: Import) {
  if (player === null) return analyses[0] && `/analyses/${analyses[0]}`;
  const shown = analyses.length > 0 || status === "done";
  return shown ? `/games?player=${encodeURIComponent(player)}` : undefined;
}
