import { lazy } from "react";

// The layout library loads only for someone who opens the map.
export const ConceptsPage = lazy(async () => ({
  default: (await import("./ConceptsPage")).ConceptsPage,
}));
