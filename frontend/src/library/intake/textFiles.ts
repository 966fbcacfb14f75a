/** A JSON or text file may hold anything, so it is told by how it starts. The server checks again. */

const UNTELLING = /\.(json|ndjson|jsonl|txt|tsv|csv)$/i;
const TRANSCRIPT =
  /^\s*\{\s*"(text|segments|systeminfo|task)"|^\s*start[\t,]end[\t,].*text|(^|\n)\s*\[[\d:.,s ]+-+> /;
const GAMES = /^\s*[[{][^]*("pgn"\s*:|"players"\s*:\s*\{\s*"white")/;

const starts = async (file: File, pattern: RegExp) =>
  UNTELLING.test(file.name) && pattern.test(await file.slice(0, 16_384).text());

export const isTranscript = (file: File) => starts(file, TRANSCRIPT);
export const holdsGames = (file: File) => starts(file, GAMES);
