import createClient from "openapi-fetch";
import { ownerHeaders } from "./owner";
import type { paths } from "./schema";

export const api = createClient<paths>();

api.use({
  onRequest({ request, schemaPath }) {
    if (schemaPath === "/api/v1/session") return;
    for (const header of Object.entries(ownerHeaders())) request.headers.set(...header);
  },
});

/** A refusal by the server, or no answer at all (status 0). The message is for a person. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const unreachable = () =>
  new ApiError(0, "unreachable", "The server does not answer. Check that Conceptree is running.");

/** Read a problem document. A proxy in front of the server may send anything else. */
export function refusal(status: number, body: unknown): ApiError {
  const { code, detail } = (body ?? {}) as { code?: unknown; detail?: unknown };
  return new ApiError(
    status,
    typeof code === "string" ? code : "unknown",
    typeof detail === "string" ? detail : `The server answered with status ${status}.`,
  );
}

/** The data of a call to `api`, or an ApiError. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call.catch((cause: unknown) => {
    throw cause instanceof TypeError ? unreachable() : cause;
  });
  if (!response.ok) throw refusal(response.status, error);
  return data as T;
}
