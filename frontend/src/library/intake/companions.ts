const SUBTITLES = /\.(srt|vtt|sbv|ass|ssa|ttml|dfxp|json3|srv3)$/i;

const stem = (name: string) => name.replace(/\.[^.]*$/, "");

/**
 * Of files chosen together, give each video its subtitles: "pie.srt" or "pie.en.srt" goes with
 * "pie.mp4", and a lone subtitle file with a lone video whatever their names. Subtitles that fit
 * nothing stay in the list, and are analysed alone.
 */
export function withSubtitles<F extends { name: string }>(files: F[], transcripts: F[] = []) {
  const subtitles = [...files.filter(({ name }) => SUBTITLES.test(name)), ...transcripts];
  const others = files.filter((file) => !subtitles.includes(file));
  const named = (file: F) =>
    subtitles.find(({ name }) => stem(name) === stem(file.name)) ??
    subtitles.find(({ name }) => stem(stem(name)) === stem(file.name));
  const pairs = others.map((file) => ({
    file,
    subtitles: files.length === 2 ? subtitles[0] : named(file),
  }));
  const left = subtitles.filter((file) => !pairs.some((pair) => pair.subtitles === file));
  return [...pairs, ...left.map((file) => ({ file, subtitles: undefined }))];
}
