import { useMutation, useQueryClient } from "@tanstack/react-query";
import { opposite } from "chessops/util";
import type { Color } from "chessops/types";
import { ListTree, SearchX } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { useLocation } from "wouter";
import type { Concept } from "../../api/types";
import { Diagram } from "../../hierarchy/Diagram";
import { Outline } from "../../hierarchy/Outline";
import { Timeline } from "../../hierarchy/Timeline";
import { locate } from "../../hierarchy/tree";
import { useUrlParam } from "../../shell/useUrlParam";
import { useIsPhone } from "../../shell/useWideWindow";
import { Empty, Failure, Loading, Tabs, Warnings } from "../../ui";
import type { Selection } from "../games/address";
import { labelQuery, saveMoves, type Game } from "../labels";
import { NextMoves } from "../positions/NextMoves";
import { shapesOf } from "./annotations";
import { Board } from "./Board";
import { EvaluationGraph } from "./EvaluationGraph";
import { GroupNote } from "./GroupNote";
import { MoveInput } from "./MoveInput";
import { MoveList, MoveNote } from "./MoveList";
import { Headline, Trail } from "./names";
import { Numbering } from "./replay";
import { Steps } from "./Steps";
import { isTypo, Unread } from "./Unread";
import { useLine, type Line } from "./useLine";
import { useStepKeys } from "./useStepKeys";
import "./GameView.css";

const VIEWS = { outline: "Tree", diagram: "Diagram", next: "Next moves" };

function OwnLine({ line, leaveLabel }: { line: Line; leaveLabel: string }) {
  const [, navigate] = useLocation();
  const client = useQueryClient();
  const save = useMutation({
    mutationFn: async () =>
      saveMoves(line.withNotes(), await client.fetchQuery(labelQuery(line.pgn))),
    onSuccess: (id) => navigate(`/analyses/${id}`),
  });
  return (
    <div className="own-line row wrap">
      <span className={`grow small ${save.error ? "refused" : "muted"}`} role="status">
        {save.error?.message ?? (line.isWritten ? "A side line" : "Another line")}
      </span>
      <button className="chip" onClick={line.leave}>
        {leaveLabel}
      </button>
      <button className="chip" disabled={save.isPending} onClick={() => save.mutate()}>
        Save to the library
      </button>
    </div>
  );
}

interface Props {
  game?: Game;
  side?: Color;
  /** The games whose next moves are counted. By default, all. */
  among?: Selection;
  /** More controls above the timeline. */
  tools?: ReactNode;
}

/** A game on a board, with its names and concepts. With no game, an empty board to play on. */
export function GameView({ game, side = "white", among = {}, tools }: Props) {
  const line = useLine(game);
  const { analysis, moves, ply, frame, playhead, seek } = line;
  const numbering = new Numbering(line.tags);
  const [orientation, setOrientation] = useState(side);
  const [tab, setTab] = useState<keyof typeof VIEWS>(game ? "outline" : "next");
  const stepping = { ply, length: moves.length, seek, flip: () => setOrientation(opposite) };
  useStepKeys(stepping);
  const isPhone = useIsPhone();

  const [chosen, setChosen] = useUrlParam("concept");
  const concepts = analysis?.concepts ?? [];
  const found = locate(concepts, chosen)?.concept;
  const selected = found && found.start < ply && ply <= found.end ? found : undefined;
  const view = {
    concepts,
    unit: "ply" as const,
    firstPly: numbering.before,
    playhead,
    selected: selected?.id ?? null,
    onSelect(concept: Concept) {
      setChosen(concept.id);
      seek(concept.end);
    },
  };
  const shapes = useMemo(() => shapesOf(line.note), [line.note]);
  const play = (san: string) => line.play([...moves.slice(0, ply), san]);
  const isVariant = analysis?.warnings.some(({ code }) => code === "variant");
  const lastMove = ply ? numbering.move(moves, ply - 1) : "";
  const where = ply ? `After ${lastMove}.` : "The starting position.";
  const steps = <Steps {...stepping} />;
  const note = line.written.notes.length + line.written.side_lines.length > 0 && (
    <MoveNote note={line.note} move={lastMove} />
  );

  return (
    <>
      {game && <Unread game={game} />}
      {line.error && <Failure error={line.error} retry={line.retry} />}
      <Warnings warnings={analysis?.warnings.filter((warning) => !isTypo(warning)) ?? []} />
      <div className="game">
        <Headline
          analysis={analysis}
          tags={line.own ? {} : line.tags}
          result={line.own ? null : game?.result}
          started={line.own}
          ply={ply}
          numbering={numbering}
          seek={seek}
        />
        <div className="game-board">
          {frame ? (
            <Board
              frame={frame}
              orientation={orientation}
              description={where}
              shapes={shapes}
              onMove={play}
            />
          ) : (
            <div className="board card row">
              <Empty icon={SearchX} title="This position cannot be drawn" />
            </div>
          )}
          {isPhone && steps}
          {isPhone && note}
        </div>
        <p className="visually-hidden" role="status">
          {where}
        </p>
        <div className="game-notes">
          <section className="game-moves card" aria-label="Moves">
            {line.own && <OwnLine line={line} leaveLabel={game ? "Back to the game" : "Clear"} />}
            <MoveList line={line} numbering={numbering} selected={selected} />
            {!isPhone && note}
            <MoveInput line={line} />
          </section>
          {analysis && analysis.trail.length > 0 && (
            <Trail analysis={analysis} numbering={numbering} ply={ply} seek={seek} />
          )}
        </div>
        {moves.length > 0 && (
          <Timeline
            {...view}
            length={moves.length}
            filmstrip={() =>
              analysis?.evaluations.some((pawns) => pawns !== null) && (
                <EvaluationGraph
                  evaluations={analysis.evaluations}
                  moves={moves}
                  numbering={numbering}
                />
              )
            }
            onSeek={seek}
            tools={
              <>
                {!isPhone && steps}
                {tools}
              </>
            }
          />
        )}
        {!moves.length && !isPhone && <div className="timeline card">{steps}</div>}
        <section className="game-tree card" aria-label="Hierarchy">
          <Tabs label="Views of the game" tabs={VIEWS} current={tab} onChange={setTab}>
            {tab === "next" ? (
              frame?.position.rules === "chess" && !isVariant ? (
                <NextMoves position={frame.position} selection={among} onMove={play} />
              ) : (
                <Empty icon={SearchX} title="Only for standard chess" />
              )
            ) : !moves.length ? (
              <Empty icon={ListTree} title="No moves yet">
                The opening, its variations and their groups of moves appear here as you play.
              </Empty>
            ) : !analysis ? (
              !line.error && <Loading />
            ) : tab === "outline" ? (
              <Outline
                {...view}
                note={(concept) => (
                  <GroupNote {...{ concept, line, numbering }} selected={concept === selected} />
                )}
              />
            ) : (
              <Diagram {...view} title={analysis.opening?.family ?? "The game"} />
            )}
          </Tabs>
        </section>
      </div>
    </>
  );
}
