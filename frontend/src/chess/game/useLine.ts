import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { usePlayhead, usePosition } from "../../hierarchy/playhead";
import { setUrlParams, useUrlParam } from "../../shell/useUrlParam";
import { labelQuery, type Game, type Tags } from "../labels";
import { useSettled } from "../../ui/useSettled";
import { noteAfter, type Annotated } from "./annotations";
import { annotatedPgn, withLine } from "./ownLine";
import { lineAsPgn, replay, startsWith } from "./replay";

const NO_TAGS: Tags = {};
const NO_GAME: Annotated = { moves: [], notes: [], side_lines: [] };

/**
 * The moves on the board, how many of them are played, and their analysis. They are the game's
 * until someone plays another move, which starts a line of their own. The address holds both.
 */
export function useLine(game: Game | undefined) {
  const tags = game?.tags ?? NO_TAGS;
  const gameMoves = (game ?? NO_GAME).moves;
  const [line, setLine] = useUrlParam("moves");
  const [startPly] = useUrlParam("ply");

  const { moves, frames } = useMemo(() => {
    const wanted = line?.split(" ") ?? gameMoves;
    const frames = replay(tags, wanted);
    return { frames, moves: line ? wanted.slice(0, Math.max(frames.length - 1, 0)) : wanted };
  }, [line, tags, gameMoves]);
  const own = !!line && moves.length > 0;

  const usualPly = own ? moves.length : (game?.opening?.ply ?? 0);
  const within = (ply: number) => Math.min(Math.max(ply, 0), moves.length);
  const playhead = usePlayhead(within(/^\d+$/.test(startPly ?? "") ? Number(startPly) : usualPly));
  const ply = within(usePosition(playhead));

  // Browsers limit how often the address may change, and a held arrow key would pass that.
  const plyParam = useSettled(ply === usualPly ? null : String(ply));
  useEffect(() => {
    setUrlParams({ ply: plyParam });
  }, [plyParam]);

  const pgn = lineAsPgn(tags, moves);
  const labelled = useQuery({ ...labelQuery(pgn), enabled: own });

  const { written, paths, side, isWritten } = useMemo(
    () => withLine(game ?? NO_GAME, moves),
    [game, moves],
  );
  let holder = side;
  while (holder !== null && written.side_lines[holder]!.start >= ply) {
    holder = written.side_lines[holder]!.parent;
  }

  /** Put a whole line on the board, and show the position after `to` of its moves. */
  function follow(path: string[], to = path.length) {
    setLine(startsWith(gameMoves, path) ? null : path.join(" "));
    playhead.set(to);
  }

  return {
    tags,
    moves,
    pgn,
    own,
    ply,
    playhead,
    frame: frames[ply],
    /** The line as PGN, with the game's notes, and the game's other moves as side lines. */
    withNotes: () => annotatedPgn(tags, game ?? NO_GAME, moves),
    /** Whether the game's text has the line on the board. */
    isWritten,
    /** What the move list shows: the game, with the line on the board among its own. */
    written,
    paths,
    /** The side line on the board, and the one that holds the last move played. Null: neither. */
    side,
    holder,
    note: noteAfter(written, paths, moves.slice(0, ply)),
    follow,
    /** Undefined while a new line is being labelled. */
    analysis: own ? labelled.data : game,
    error: own ? labelled.error : null,
    retry: labelled.refetch,
    seek: (to: number) => playhead.set(within(to)),
    /** Show the position after these moves, counted from the start. */
    play: (played: string[]) => {
      const known = [moves, gameMoves, ...paths].find((path) => startsWith(path, played));
      follow(known ?? played, played.length);
    },
    /** Go back to where the line left the game. */
    leave: () => {
      setLine(null);
      playhead.set(
        Math.max(
          moves.findIndex((san, at) => !startsWith(gameMoves.slice(at), [san])),
          0,
        ),
      );
    },
  };
}

export type Line = ReturnType<typeof useLine>;
