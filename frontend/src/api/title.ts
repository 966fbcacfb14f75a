import type { AnalysisEntry } from "./types";

/** A person's title for an analysis, else one from its content, else its file's name. */
export const titleOf = ({ title, source, preview }: AnalysisEntry) =>
  (title === source && preview?.title) || title;
