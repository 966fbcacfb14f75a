import { refusal, unreachable } from "./client";
import { ownerHeaders } from "./owner";
import type { Schemas } from "./types";

/** The form fields that go with a file: the options of an analysis, and its title. */
export type UploadFields = Record<string, string | File>;

interface Sending {
  /** The same for each try, so that one whose answer was lost makes no second analysis. */
  idempotencyKey?: string;
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** Send a `file` or a `url`, and give the new analysis's id. Only XMLHttpRequest reports an upload's progress. */
export function upload(fields: UploadFields, how: Sending = {}) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);

  return new Promise<string>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", "/api/v1/analyses");
    for (const header of Object.entries(ownerHeaders())) request.setRequestHeader(...header);
    if (how.idempotencyKey) request.setRequestHeader("Idempotency-Key", how.idempotencyKey);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => how.onProgress?.(loaded / (total || 1));
    request.onload = () => {
      if (request.status === 202) resolve((request.response as Schemas["Accepted"]).id);
      else reject(refusal(request.status, request.response));
    };
    request.onerror = () => reject(unreachable());
    request.onabort = () => reject(new DOMException("The upload was cancelled.", "AbortError"));
    how.signal?.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}

export const uploadFile = (file: File, fields: UploadFields = {}, how: Sending = {}) =>
  upload({ ...fields, file }, how);
