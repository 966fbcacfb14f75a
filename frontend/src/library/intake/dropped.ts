/** What was dropped on the page, with each folder replaced by the files in it that can be analysed. */

import { fromEvent, type FileWithPath } from "file-selector";
import { holdsGames, isTranscript } from "./textFiles";

const WANTED =
  /\.(mp4|m4v|mov|mkv|webm|avi|mpe?g|m2?ts|ts|vob|flv|wmv|asf|ogv|3gp|mxf|dv|m4a|mp3|wav|flac|ogg|opus|aac|aiff|wma|srt|vtt|sbv|ass|ssa|ttml|dfxp|json3|srv3|pgn(\.(gz|zst|bz2|xz|zip))?)$/i;

const isWanted = async (file: File) =>
  WANTED.test(file.name) || (await holdsGames(file)) || isTranscript(file);

/** A list for each folder, since subtitles belong to the video that lies beside them. */
export async function droppedFiles(event: DragEvent) {
  const files = (await fromEvent(event)) as FileWithPath[];
  const folders = new Map<string, File[]>();
  for (const file of files.sort((a, b) => a.relativePath.localeCompare(b.relativePath))) {
    // "/club/spring/a.pgn" lies in club and spring; "./a.pgn" was dropped by itself.
    const [, ...names] = file.relativePath.split("/");
    const hidden = names.slice(1).some((name) => name.startsWith("."));
    if (names.length > 1 && (hidden || !(await isWanted(file)))) continue;
    const folder = names.slice(0, -1).join("/");
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push(file);
  }
  return [...folders.values()];
}
