import { refusal, unreachable } from "./client";
import { ownerHeaders } from "./owner";

// A larger file is left to the browser's own download, which needs no copy in memory.
const LARGEST_BLOB = 500e6;

/** The answer to a GET, or an ApiError. */
export async function fetchFile(url: string) {
  const response = await fetch(url, { headers: ownerHeaders() }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

export function fileNameIn(disposition: string | null) {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition ?? "")?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]*)"/.exec(disposition ?? "")?.[1];
}

/** Save a file, and say what it lacks. A plain link could not show the server's reasons. */
export async function download(url: string) {
  const response = await fetchFile(url);
  const link = document.createElement("a");
  link.download = fileNameIn(response.headers.get("Content-Disposition")) ?? "";
  if (Number(response.headers.get("Content-Length")) > LARGEST_BLOB) {
    await response.body?.cancel();
    link.href = url;
  } else {
    link.href = URL.createObjectURL(await response.blob());
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  link.click();
  const reasons = decodeURIComponent(response.headers.get("Conceptree-Skipped-Reasons") ?? "");
  return {
    skipped: Number(response.headers.get("Conceptree-Skipped")),
    reasons: reasons.split("\n").filter(Boolean),
  };
}
