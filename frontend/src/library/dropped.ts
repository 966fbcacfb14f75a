/** What was dropped on the page, with each folder replaced by the files in it that can be analysed. */

const WANTED =
  /\.(mp4|m4v|mov|mkv|webm|avi|mpe?g|m2?ts|ts|vob|flv|wmv|asf|ogv|3gp|mxf|dv|m4a|mp3|wav|flac|ogg|opus|aac|aiff|wma|srt|vtt|ass|ssa|pgn(\.(gz|zst|bz2|xz|zip))?)$/i;

async function entriesOf(folder: FileSystemDirectoryEntry) {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives a hundred at a time, and none at the end.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!more.length) return entries.sort((a, b) => a.name.localeCompare(b.name));
    entries.push(...more);
  }
}

/** A list for each folder, since subtitles belong to the video that lies beside them. */
async function filesUnder(folder: FileSystemDirectoryEntry): Promise<File[][]> {
  const own: File[] = [];
  const deeper: File[][] = [];
  for (const entry of await entriesOf(folder)) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory) deeper.push(...(await filesUnder(entry as FileSystemDirectoryEntry)));
    else if (WANTED.test(entry.name))
      own.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
  }
  return [own, ...deeper];
}

export async function droppedFiles({ items }: DataTransfer) {
  const loose: File[] = [];
  const folders: FileSystemDirectoryEntry[] = [];
  // The items are gone once the event has been handled, so nothing is awaited before this ends.
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) folders.push(entry as FileSystemDirectoryEntry);
    else if (file) loose.push(file);
  }
  return [loose, ...(await Promise.all(folders.map(filesUnder))).flat()];
}
