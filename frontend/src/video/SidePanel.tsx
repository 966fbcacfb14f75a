import { Expand } from "lucide-react";
import type { ReactNode } from "react";
import { titleOf } from "../api/title";
import type { AnalysisDetail, Concept, VideoAnalysis } from "../api/types";
import { Cautions } from "../hierarchy/cautions/Cautions";
import { Diagram } from "../hierarchy/Diagram";
import { Outline } from "../hierarchy/Outline";
import { locate, type Span } from "../hierarchy/tree";
import type { ViewProps } from "../hierarchy/views";
import { useUrlParam } from "../shell/useUrlParam";
import { IconButton, Tabs } from "../ui";
import { Refine, useRefinement } from "./Refine";
import { Transcript } from "./Transcript";
import { WhyHere } from "./WhyHere";

const DRAFT_TABS = { outline: "Outline", diagram: "Diagram" };

function tabsOf({ status, preview, has_picture }: AnalysisDetail, video: VideoAnalysis) {
  if (status !== "done") return DRAFT_TABS;
  // A guide has a list only where one was pasted.
  const list = preview?.is_recipe ? "Ingredients" : video.ingredients.length > 0 && "Needed";
  return {
    ...DRAFT_TABS,
    ...(list && { ingredients: list }),
    transcript: "Transcript",
    ...(has_picture && { why: "Why here?" }),
    refine: "Refine",
  };
}

interface Props {
  analysis: AnalysisDetail;
  video: VideoAnalysis;
  view: ViewProps;
  ingredients: ReactNode;
  /** The lines of the recipe that are no step. */
  unmatched: string[];
  onExcerpt: (concept: Concept, excerpt: Span) => void;
  onVersions: () => void;
  onSeek: (position: number) => void;
  /** Given where the window is wide enough to spread the diagram across it. */
  onSpread?: () => void;
}

/** The views beside the player. */
export function SidePanel(props: Props) {
  const { analysis, video, view, ingredients, onVersions, onSeek, onSpread } = props;
  const { concepts, playhead, selected } = view;
  const [named, setTab] = useUrlParam("view");
  const wanted = named === "spread" ? "diagram" : named;
  const tabs: Record<string, string> = tabsOf(analysis, video);
  const tab = wanted && Object.hasOwn(tabs, wanted) ? wanted : "outline";
  const refinement = useRefinement(analysis);

  return (
    <Tabs
      label="Views"
      tabs={tabs}
      current={tab}
      onChange={(tab) => setTab(tab === "outline" ? null : tab)}
    >
      {tab === "outline" && (
        <Outline
          {...view}
          note={(step) => (
            <Cautions step={step} onPlay={(excerpt) => props.onExcerpt(step, excerpt)} />
          )}
        />
      )}
      {tab === "diagram" && <Diagram title={titleOf(analysis)} {...view} />}
      {tab === "diagram" && onSpread && (
        <IconButton
          className="button spread-button"
          icon={Expand}
          label="Spread across the page"
          onClick={onSpread}
        />
      )}
      {tab === "ingredients" && ingredients}
      {tab === "transcript" && (
        <Transcript
          {...{ video, concepts, playhead, onSeek }}
          selected={locate(concepts, selected)?.concept}
        />
      )}
      {tab === "why" && (
        <WhyHere
          id={analysis.id}
          length={video.length}
          {...{ concepts, playhead, selected, onSeek }}
        />
      )}
      {tab === "refine" && (
        <Refine {...{ analysis, refinement, onVersions }} unmatched={props.unmatched} />
      )}
    </Tabs>
  );
}
