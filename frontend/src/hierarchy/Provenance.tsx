import type { Concept } from "../api/types";
import { Confidence } from "../ui";
import { isChapter, SOURCES } from "./format";

/** Where a caption came from, and how sure the model is. A person's words need no confidence. */
export function Provenance({ concept }: { concept: Concept }) {
  const chapter = concept.caption_source === "commentary" && isChapter(concept);
  return (
    <>
      <span>{chapter ? "From the chapters" : SOURCES[concept.caption_source]}</span>
      {concept.caption_source !== "user" && <Confidence value={concept.confidence} />}
    </>
  );
}
