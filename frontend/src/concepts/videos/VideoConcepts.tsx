import { useCallback } from "react";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { typeAddress } from "../../shell/mapAddress";
import { useUrlParam } from "../../shell/useUrlParam";
import { useTitle } from "../../ui";
import type { Picture } from "../ConceptMap";
import { Pager } from "../parts";
import { useDrawing } from "../useDrawing";
import { FewVideos } from "./FewVideos";
import { TypeIndex } from "./TypeIndex";
import { TypeView, type TypeKey } from "./TypeView";

const ACTION_WIDTH = 100;
const ON_A_PHONE = 9;
const ENOUGH_STEPS = 3;

function pictureOf({ steps, actions, links }: Schemas["TypePicture"], chosen?: string): Picture {
  return {
    rows: ["Steps", "Actions"],
    nodes: [...steps, ...actions].map((type, index) => ({
      row: index < steps.length ? 0 : 1,
      href: typeAddress(type),
      name: type.name,
      count: type.analyses,
      detail: count(type.analyses, "video"),
      chosen: type.concept_type === chosen,
    })),
    edges: links.map((x) => ({ parent: x.step, child: steps.length + x.action, weight: x.count })),
  };
}

function usePicture(type?: TypeKey) {
  const chosen = type?.concept_type;
  const { data, drawing, width } = useDrawing({
    queryKey: ["concept-types", "picture", type],
    node: ACTION_WIDTH,
    onAPhone: ON_A_PHONE,
    load: (part) =>
      unwrap(api.GET("/api/v1/concept-map/videos", { params: { query: { ...type, ...part } } })),
    pictureOf: useCallback((found: Schemas["TypePicture"]) => pictureOf(found, chosen), [chosen]),
  });
  return { data, drawing, steps: Math.floor((width * 2) / 3) };
}

function Around({ type }: { type: TypeKey }) {
  return usePicture(type).drawing;
}

function Overview() {
  useTitle("Concepts");
  const { data, drawing, steps } = usePicture();
  return (
    <>
      {data && <FewVideos videos={data.videos} needed={data.recurring < ENOUGH_STEPS} />}
      <section className={data?.total === 0 ? undefined : "card map-card"} aria-label="Map">
        {!!data?.total && (
          <Pager shown={data.steps.length} step={steps} total={data.total}>
            The commonest steps of your {count(data.videos, "video")}, with the actions that they
            are made of. Grey actions are shared.
          </Pager>
        )}
        {drawing}
      </section>
      {!!data?.videos && <TypeIndex />}
    </>
  );
}

export function VideoConcepts() {
  const [concept_type] = useUrlParam("type");
  const [checkpoint] = useUrlParam("checkpoint");
  if (!concept_type) return <Overview />;
  const type = { checkpoint: checkpoint || "any", concept_type };
  return <TypeView path={type} map={(found) => <Around type={found} />} />;
}
