/** Files on their way to the server. They go on while their owner looks at another page. */
import { useSyncExternalStore } from "react";
import { noticeSignOut, refresh } from "../api/queries";
import { uploadFile, type UploadFields } from "../api/upload";

// A browser has six connections to a server, and the page needs some for itself.
const AT_ONCE = 3;

export interface Upload {
  key: string;
  file: File;
  fields: UploadFields;
  state: "waiting" | "sending" | "failed";
  fraction: number;
  error?: Error;
  stop: AbortController;
  onAccepted?: (id: string) => void;
  /** It failed, or was cancelled on its way. */
  onStopped?: () => void;
}

let uploads: readonly Upload[] = [];
const listeners = new Set<() => void>();

const warnBeforeLeaving = (event: Event) => event.preventDefault();

function publish(next: readonly Upload[]) {
  uploads = next;
  listeners.forEach((listener) => listener());
  if (uploads.some(({ state }) => state !== "failed"))
    addEventListener("beforeunload", warnBeforeLeaving);
  else removeEventListener("beforeunload", warnBeforeLeaving);
  const waiting = uploads.find(({ state }) => state === "waiting");
  const sending = uploads.filter(({ state }) => state === "sending");
  if (waiting && sending.length < AT_ONCE) void send(waiting);
}

function change(key: string, changes: Partial<Upload>) {
  publish(uploads.map((upload) => (upload.key === key ? { ...upload, ...changes } : upload)));
}

async function send(upload: Upload) {
  const { key, file, fields, stop } = upload;
  change(key, { state: "sending", fraction: 0 });
  try {
    const onProgress = (fraction: number) => change(key, { fraction });
    const id = await uploadFile(file, fields, {
      onProgress,
      signal: stop.signal,
      idempotencyKey: key,
    });
    // Its card stays until the library's own can take its place.
    await refresh();
    dismiss(upload);
    upload.onAccepted?.(id);
  } catch (error) {
    noticeSignOut(error as Error);
    upload.onStopped?.();
    change(key, { state: "failed", error: error as Error });
  }
}

export function enqueue(upload: Pick<Upload, "file" | "fields" | "onAccepted" | "onStopped">) {
  const stop = new AbortController();
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  publish([...uploads, { ...upload, key, state: "waiting", fraction: 0, stop }]);
}

export const retry = ({ key }: Upload) => change(key, { state: "waiting", fraction: 0 });

/** Take an upload off the list, and stop it if it is under way. */
export function dismiss({ key, stop }: Upload) {
  stop.abort();
  publish(uploads.filter((upload) => upload.key !== key));
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useUploads = () => useSyncExternalStore(subscribe, () => uploads);
