import { Network } from "lucide-react";
import { Link } from "wouter";
import type { Editor } from "../hierarchy/editor";
import type { Place } from "../hierarchy/tree";
import { typeAddress } from "../shell/mapAddress";

const LABEL = "See it in the map";

/** To the selected concept's type. A corrected caption gets its type when it is saved. */
export function MapLink(props: { editor: Editor; place: Place | undefined; checkpoint: string }) {
  const { editor, place, checkpoint } = props;
  const concept_type = editor.state.status === "saved" && place?.concept.concept_type;
  const untyped = place && !place.concept.concept_type;
  const shared = {
    className: "button quiet",
    "aria-label": LABEL,
    title: untyped ? "Name it, and it gets a place in the map" : LABEL,
    children: (
      <>
        <Network /> Map
      </>
    ),
  };
  if (!concept_type) return <button {...shared} disabled />;
  return <Link {...shared} href={typeAddress({ checkpoint, concept_type })} />;
}
