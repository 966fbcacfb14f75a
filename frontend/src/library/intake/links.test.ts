import { expect, test } from "vitest";
import { linksIn } from "./links";

test.each([
  [" https://youtu.be/abc?si=1\n", ["https://youtu.be/abc?si=1"]],
  ["youtu.be/abc", ["https://youtu.be/abc"]],
  ["www.youtube.com/watch?v=a", ["https://www.youtube.com/watch?v=a"]],
  [
    "http://a.example/1\nhttp://a.example/2 http://a.example/1",
    ["http://a.example/1", "http://a.example/2"],
  ],
  ["Watch “Pizza in 5. Easy!” (https://a.example/v).", ["https://a.example/v"]],
  ["ftp://a.example/v.mp4", ["ftp://a.example/v.mp4"]],
])("%j is a link", (text, links) => expect(linksIn(text)).toEqual(links));

test.each([
  "",
  "1.e4 c5 2.Nf3 1/2-1/2",
  "1.e4",
  '[Site "https://lichess.org/abcdefgh"]\n\n1. e4 *',
  "1. e4 { see https://a.example/v } e5",
  "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
  '{"url": "https://www.chess.com/game/live/1", "pgn": "1. e4"}',
])("%j is none", (text) => expect(linksIn(text)).toEqual([]));
