import { expect, test } from "vitest";
import { withSubtitles } from "./companions";

const paired = (...names: string[]) =>
  withSubtitles(names.map((name) => ({ name }))).map(({ file, subtitles }) => [
    file.name,
    subtitles?.name,
  ]);

test("subtitles go with the video of their name", () => {
  expect(paired("a.mp4", "b.mov", "c.mkv", "b.en.VTT", "a.srt")).toEqual([
    ["a.mp4", "a.srt"],
    ["b.mov", "b.en.VTT"],
    ["c.mkv", undefined],
  ]);
});

test("one video takes the one subtitle file", () => {
  expect(paired("captions.srt", "pie.mp4")).toEqual([["pie.mp4", "captions.srt"]]);
});

test("subtitles that fit nothing are not dropped in silence", () => {
  expect(paired("a.srt", "b.srt").map(([name]) => name)).toEqual(["a.srt", "b.srt"]);
});
