import { ListTree, Shrink } from "lucide-react";
import { useRef, useState, type CSSProperties } from "react";
import { flushSync } from "react-dom";
import { JobStatus } from "../jobs/JobStatus";
import { isWorking } from "../api/queries";
import { titleOf } from "../api/title";
import type { AnalysisDetail, Hit, Schemas } from "../api/types";
import { Spread } from "../hierarchy/Spread";
import { Timeline } from "../hierarchy/Timeline";
import { locate, type Tree } from "../hierarchy/tree";
import { WrittenSteps } from "../hierarchy/writtenSteps";
import { Ingredients } from "../recipe/Ingredients";
import { useUrlParam } from "../shell/useUrlParam";
import { useWideWindow } from "../shell/useWideWindow";
import { Empty, Failure, Warnings } from "../ui";
import { Ask } from "./Ask";
import { Corrections, type CorrectionsHandle } from "./Corrections";
import { Filmstrip, Preview, useSprite } from "./filmstrip";
import { NowPlaying } from "./NowPlaying";
import { Player, Transport } from "./Player";
import { SaveTrouble } from "./Revisions";
import { useShortcuts } from "./shortcuts";
import { SidePanel } from "./SidePanel";
import { aboutSilence } from "./Transcript";
import { useEditor } from "./useEditor";
import { usePlayback } from "./usePlayback";
import { startInUrl, useSelection } from "./useSelection";
import "./video.css";
import "./portrait.css";

const NO_CONCEPTS: Tree = [];
const NUDGE_SECONDS = 5;
const CAPTIONED = ".outline-row, .diagram-node, .tiers";

/** A video from its upload on: it plays at once, then gains a draft tree, then the final one. */
export function VideoPage({ analysis }: { analysis: AnalysisDetail }) {
  const { id, result, draft } = analysis;
  const done = analysis.status === "done";
  const video = result?.kind === "video" ? result : draft;
  const { editor, error } = useEditor(analysis);
  const concepts = editor?.state.concepts ?? video?.concepts ?? NO_CONCEPTS;

  const [start] = useState(() => Math.min(startInUrl(concepts), video?.length ?? Infinity));
  const playback = usePlayback(start);
  const { playhead, seek } = playback;
  const length = video?.length ?? playback.duration;
  const { place, selected, select, playExcerpt } = useSelection(concepts, playback);
  const sprite = useSprite(id, video && analysis.has_picture !== false ? length : undefined);
  const aspect = playback.aspect || (sprite?.aspect ?? 16 / 9);
  const portrait = aspect <= 1;
  const isGuide = done && !analysis.preview?.is_recipe;
  const [viewName, setViewName] = useUrlParam("view");
  const canSpread = useWideWindow() && done;
  const spread = canSpread && viewName === "spread";
  const question = useRef<HTMLInputElement>(null);
  const corrections = useRef<CorrectionsHandle>(null);
  const onCaption = useRef(false);
  const [lit, setLit] = useState<ReadonlySet<string>>();
  const view = { concepts, unit: "second", playhead, selected, onSelect: select } as const;

  // That a tutorial is not cooking is news only where it has left a step without a name.
  const matters = (warning: Schemas["Notice"]) =>
    warning.code === "not_cooking"
      ? video?.concepts.some(({ caption_source }) => caption_source === "none")
      : !aboutSilence(warning);

  function skip(direction: -1 | 1) {
    const now = playhead.get();
    // As on a music player, "previous" first goes back to the start of this one.
    const step =
      direction > 0
        ? concepts.find(({ start }) => start > now + 0.01)
        : concepts.findLast(({ start }) => start < now - (playback.playing ? 1 : 0.01));
    if (step) select(step);
  }

  function jump(hit: Hit) {
    const concept = locate(concepts, hit.concept_id)?.concept;
    if (concept) select(concept, hit.time);
    else seek(hit.time);
  }

  const nudge = (seconds: number) => () =>
    seek(Math.min(Math.max(playhead.get() + seconds, 0), length));
  useShortcuts({
    " ": playback.toggle,
    ArrowLeft: nudge(-NUDGE_SECONDS),
    ArrowRight: nudge(NUDGE_SECONDS),
    p: () => skip(-1),
    n: () => skip(1),
    "/": () => {
      // The box must exist before it can take the focus.
      if (spread) flushSync(() => setViewName("diagram"));
      question.current?.focus();
    },
  });

  return (
    <WrittenSteps value={isGuide ? "written steps" : "recipe"}>
      <div
        className="video-page"
        data-portrait={portrait}
        style={{ "--aspect": aspect } as CSSProperties}
      >
        {error && <Failure error={error} retry={() => location.reload()} />}
        {editor && <SaveTrouble editor={editor} />}
        {done && video && <Warnings warnings={video.warnings.filter(matters)} />}
        <div
          className="video-columns"
          data-spread={spread}
          // A press on a block's edge captures the pointer, so the double click itself lands elsewhere.
          onPointerDownCapture={({ target }) => {
            const element = target as Element;
            onCaption.current = !!element.closest(CAPTIONED) && !element.closest(".outline-fold");
          }}
          onDoubleClick={() => onCaption.current && corrections.current?.startRenaming()}
        >
          <div className="video-stage">
            <Player analysis={analysis} playback={playback}>
              {portrait && <NowPlaying view={view} />}
            </Player>
            {length > 0 && (
              <Timeline
                {...view}
                lit={lit}
                length={length}
                onSeek={seek}
                tools={
                  analysis.playback && (
                    <Transport playback={playback} length={length} onSkip={skip} />
                  )
                }
                filmstrip={
                  analysis.has_picture === false
                    ? undefined
                    : (viewport) => <Filmstrip {...{ sprite, viewport }} />
                }
                preview={sprite && ((second) => <Preview {...{ id, sprite, second }} />)}
                onEdit={editor?.apply}
                onAddStep={editor && ((position) => corrections.current?.addStep(position))}
              />
            )}
            {editor && (
              <Corrections
                ref={corrections}
                {...{ id, editor, length, place, playback }}
                hasPicture={analysis.has_picture}
                checkpoint={result?.checkpoint ?? ""}
                onSelect={select}
                onExcerpt={playExcerpt}
              />
            )}
            {!editor && isWorking(analysis) && (
              <p className="inspector-to-come card muted">
                You can correct the tree here once it is finished.
              </p>
            )}
          </div>
          <section className="video-side card" aria-label="Concepts">
            {spread ? (
              <Spread
                {...view}
                title={titleOf(analysis)}
                tools={
                  <button className="button quiet muted" onClick={() => setViewName("diagram")}>
                    <Shrink /> Back beside the video
                  </button>
                }
              />
            ) : (
              <>
                {done ? (
                  <Ask
                    id={id}
                    ingredient={isGuide ? undefined : video?.ingredients[0]?.name.toLowerCase()}
                    inputRef={question}
                    onJump={jump}
                  />
                ) : (
                  <div className="padded stack">
                    <JobStatus analysis={analysis} />
                    {video && (
                      <p className="muted small">
                        This is a draft. It gets better as the work goes on.
                      </p>
                    )}
                  </div>
                )}
                {video && (
                  <SidePanel
                    {...{ analysis, video, view }}
                    ingredients={
                      editor && (
                        <Ingredients
                          editor={editor}
                          servings={video.servings}
                          onLight={setLit}
                          onPlay={playback.playFrom}
                          onSelect={select}
                        />
                      )
                    }
                    unmatched={editor?.saved.unmatched_commentary ?? video.unmatched_commentary}
                    onExcerpt={playExcerpt}
                    onVersions={() => corrections.current?.showVersions()}
                    onSeek={seek}
                    onSpread={canSpread ? () => setViewName("spread") : undefined}
                  />
                )}
                {!video && isWorking(analysis) && (
                  <Empty icon={ListTree} title="The steps will appear here">
                    You can leave this page: the work goes on.
                  </Empty>
                )}
              </>
            )}
          </section>
        </div>
      </div>
    </WrittenSteps>
  );
}
