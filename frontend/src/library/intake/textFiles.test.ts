import { expect, test } from "vitest";
import { holdsGames, isTranscript } from "./textFiles";

test.each([
  ["pie.json", '{"text": " Chop.", "segments": []}', true, false],
  ["pie.txt", "Detected English\n[00:01.000 --> 00:04.000] Chop.", true, false],
  ["pie.txt", "1. Chop the onion.", false, false],
  ["pie.info.json", '{"id": "abc", "title": "Pie"}', false, false],
  ["03.json", '{"games": [{"url": "", "pgn": "1. e4"}]}', false, true],
])("%s with %j", async (name, text, transcript, games) => {
  const file = new File([text], name);
  expect([await isTranscript(file), await holdsGames(file)]).toEqual([transcript, games]);
});
