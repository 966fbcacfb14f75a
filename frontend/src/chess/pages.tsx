import { useQuery } from "@tanstack/react-query";
import type { AnalysisDetail } from "../api/types";
import { useTitle, Warnings } from "../ui";
import { GameView } from "./game/GameView";
import { StoredGame } from "./game/StoredGame";
import { useParams } from "./games/address";
import { GamesBrowser } from "./games/GamesBrowser";
import { ImportBar } from "./imports/ImportBar";
import { gameQuery, type Game } from "./labels";

const ABOUT_THE_FILE = ["bad_archive", "unreadable_date"];

/** The game with its copies. While it has the same moves, the tree that search results point into. */
function OnlyGame({ id, stored }: { id: string; stored: Game }) {
  const { data } = useQuery(gameQuery(id, 1));
  if (!data) return <StoredGame id={id} number={1} game={stored} />;
  const { concepts } = data.moves.join() === stored.moves.join() ? stored : data;
  const ofFile = stored.warnings.filter(({ code }) => ABOUT_THE_FILE.includes(code));
  return (
    <StoredGame
      id={id}
      number={1}
      game={{ ...data, concepts, warnings: [...data.warnings, ...ofFile] }}
    />
  );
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
  const gameIsOpen = useParams().has("game");
  return (
    <>
      <div className="games-heading row wrap">
        <h1>My games</h1>
        {!gameIsOpen && <ImportBar />}
      </div>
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
