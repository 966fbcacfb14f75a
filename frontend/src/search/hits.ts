import { api, unwrap } from "../api/client";
import type { paths } from "../api/schema";
import type { Hit } from "../api/types";

export const search = (query: paths["/api/v1/search"]["get"]["parameters"]["query"]) =>
  unwrap(api.GET("/api/v1/search", { params: { query } }));

let prepared = false;

/** The server's first search loads a model, which it can do while the question is being typed. */
export function prepareSearch(analysis?: string) {
  if (!prepared) void search({ q: "food", analysis, limit: 1 }).catch(() => {});
  prepared = true;
}

const MATCHES: Record<string, string> = { screen: "on screen", concept_type: "same concept" };

/** What a hit was found by, in a few words. */
export const matchedBy = (hit: Hit) =>
  hit.matched.map((match) => MATCHES[match] ?? match).join(", ");

/** A concept, or a moment between concepts, somewhere in the library. */
export type Moment = Pick<Hit, "analysis_id" | "kind" | "concept_id" | "start" | "end"> & {
  time?: number;
};

export function addressOf({ analysis_id, kind, concept_id, start, end, time = start }: Moment) {
  const params = new URLSearchParams(concept_id ? { concept: concept_id } : {});
  if (kind === "chess") params.set("ply", String(end));
  else params.set("t", String(time));
  return `/analyses/${analysis_id}?${params}`;
}
