import { lazy } from "react";

export { EXAMPLES } from "./examples";
export { useSiteGames } from "./imports/useSiteGames";
export { useMoves } from "./useMoves";

// The board and the rules of chess load only for someone who opens a game.
export const ChessAnalysis = lazy(async () => ({
  default: (await import("./pages")).ChessAnalysis,
}));
export const AllGamesPage = lazy(async () => ({ default: (await import("./pages")).AllGamesPage }));
export const BoardPage = lazy(async () => ({ default: (await import("./pages")).BoardPage }));
export const StillBoard = lazy(async () => ({
  default: (await import("./game/StillBoard")).StillBoard,
}));
