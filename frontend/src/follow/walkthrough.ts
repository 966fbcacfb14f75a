/** What the server makes of a video for following. It alone reads amounts and times. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import type { AnalysisDetail, Schemas } from "../api/types";

export type Walkthrough = Schemas["Walkthrough"];
export type Step = Schemas["ScaledStep"];
export type Need = Schemas["ScaledIngredient"];
export type Phrase = Schemas["Phrase"];

export interface Scale {
  factor: number;
  metric: boolean;
}

/** While another scale is fetched the last one stays, so the answer says which it is. */
export function useWalkthrough({ id, revision, title }: AnalysisDetail, { factor, metric }: Scale) {
  const params = { path: { id }, query: { factor, metric } };
  return useQuery({
    queryKey: ["walkthrough", id, revision, title, factor, metric],
    queryFn: async () => ({
      ...(await unwrap(api.GET("/api/v1/analyses/{id}/walkthrough", { params }))),
      factor,
    }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

export const textOf = ({ phrases }: { phrases: Phrase[] }) =>
  phrases.map(({ text }) => text).join("");

export const pictureAt = (id: string, second: number, width = 640) =>
  `/api/v1/analyses/${id}/thumbnail?at=${second}&width=${width}`;

export const formatFactor = (factor: number) =>
  `${{ 0.5: "½", 1.5: "1½" }[factor] ?? Number(factor.toPrecision(3))}×`;

export function formatDuration(seconds: number) {
  const minutes = Math.round(seconds / 60);
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && `${hours} h`, (rest || !hours) && `${rest} min`].filter(Boolean).join(" ");
}

export const formatYield = ({ text, servings }: NonNullable<Walkthrough["makes"]>) =>
  `${servings ? "Serves" : "Makes"} ${text}`;

/** Lines that say the same are ticked apart, and a tick outlasts an edit of the others. */
export function keysOf(needs: Need[]) {
  const seen = new Map<string, number>();
  return needs.map(({ original }) => {
    seen.set(original, (seen.get(original) ?? 0) + 1);
    return `${seen.get(original)} ${original}`;
  });
}

export function shoppingList(shown: Walkthrough, needs: Need[], factor: number) {
  const size = shown.makes ? formatYield(shown.makes) : factor !== 1 && formatFactor(factor);
  const lines = needs.map(
    (need) => textOf(need) + (factor !== 1 && need.unscaled === "unclear" ? " (not scaled)" : ""),
  );
  return [size ? `${shown.title} (${size})` : shown.title, ...lines].join("\n");
}
