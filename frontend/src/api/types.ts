import type { components } from "./schema";

export type Schemas = components["schemas"];

export type AnalysisDetail = Schemas["AnalysisDetail"];
export type AnalysisEntry = Schemas["AnalysisEntry"];
export type Concept = Schemas["Concept"];
export type VideoAnalysis = Schemas["VideoAnalysis"];
