import { use } from "react";
import type { Concept } from "../api/types";
import { Confidence } from "../ui";
import { isChapter, SOURCES } from "./format";
import { WrittenSteps } from "./writtenSteps";

/** Where a caption came from, and how sure the model is. A person's words need no confidence. */
export function Provenance({ concept }: { concept: Concept }) {
  const written = use(WrittenSteps);
  const given = `From the ${isChapter(concept) ? "chapters" : written}`;
  return (
    <>
      <span>
        {concept.caption_source === "commentary" ? given : SOURCES[concept.caption_source]}
      </span>
      {concept.caption_source !== "user" && <Confidence value={concept.confidence} />}
    </>
  );
}
