import type { MethodResponse } from "openapi-fetch";
import type { api } from "./client";
import type { components } from "./schema";

export type Schemas = components["schemas"];

export type AnalysisDetail = MethodResponse<typeof api, "get", "/api/v1/analyses/{id}">;
export type AnalysisEntry = Schemas["AnalysisEntry"];
export type Caution = Schemas["Caution"];
/** It is `regenerated` from taking one of the model's other wordings until that is saved. */
export type Concept = Omit<Schemas["Concept"], "children"> & {
  children: Concept[];
  regenerated?: boolean;
};
export type Hit = Schemas["Hit"];
export type Ingredient = Schemas["Ingredient"];
export type VideoAnalysis = Schemas["VideoAnalysis"];
