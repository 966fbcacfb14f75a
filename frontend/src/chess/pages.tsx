import { useQuery } from "@tanstack/react-query";
import type { AnalysisDetail } from "../api/types";
import { useTitle, Warnings } from "../ui";
import { GameView } from "./game/GameView";
import { GamesBrowser } from "./games/GamesBrowser";
import { gameQuery, type Game } from "./labels";

/** The stored tree, which search results point into, with all that the game's text says. */
function OnlyGame({ id, stored }: { id: string; stored: Game }) {
  const { data } = useQuery(gameQuery(id, 1));
  const { concepts, warnings } = stored;
  const same = data?.length === stored.length;
  return <GameView game={data && same ? { ...data, concepts, warnings } : stored} />;
}

/** A finished upload: its one game, or its many. */
export function ChessAnalysis({ analysis: { id, result } }: { analysis: AnalysisDetail }) {
  if (result?.kind === "chess") return <OnlyGame key={id} id={id} stored={result} />;
  if (result?.kind !== "games") return null;
  return (
    <GamesBrowser upload={{ id, summary: result }}>
      <Warnings warnings={result.warnings} />
    </GamesBrowser>
  );
}

export function AllGamesPage() {
  useTitle("My games");
  return (
    <>
      <h1>My games</h1>
      <GamesBrowser />
    </>
  );
}

export function BoardPage() {
  useTitle("Board");
  return (
    <>
      <h1 className="visually-hidden">Board</h1>
      <GameView />
    </>
  );
}
