import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Download, SearchX, X } from "lucide-react";
import { createQuerySerializer } from "openapi-fetch";
import { useEffect, useRef } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Empty, Failure, IconButton, Loading } from "../../ui";
import { dateOf, formatResult, playersOf } from "../labels";
import {
  addressOfGame,
  branchColourOf,
  change,
  COLOURS,
  oneOf,
  OUTCOMES,
  pathAsParams,
  titleOf,
  useParams,
  type Path,
  type Selection,
} from "./address";
import { Choice } from "./Choice";

const PAGE = 25;
const ORDERS = { newest: "Newest first", oldest: "Oldest first", game: "As in the file" };

interface Props {
  selection: Selection;
  path: Path;
  /** Whether the games come from several uploads. */
  merged: boolean;
  shown: boolean;
}

function Entry({
  game,
  onOpen,
}: {
  game: Schemas["GameEntry"];
  onOpen: (link: HTMLElement) => void;
}) {
  const { tags, opening, error, result, outcome, colour } = game;
  return (
    <Link
      href={addressOfGame(game)}
      className="game-entry"
      onClick={(event) => onOpen(event.currentTarget)}
    >
      <span className={`game-result ${outcome}`}>
        {formatResult(result)}
        <span className="visually-hidden">
          {" "}
          ({outcome} for {colour})
        </span>
      </span>
      <b className="one-line">{playersOf(tags) ?? `Game ${game.game}`}</b>
      <time className="muted small one-line">{dateOf(tags)}</time>
      <span className="muted small one-line" title={opening?.name}>
        {opening
          ? `${opening.eco} ${opening.name}`
          : (game.warnings[0]?.message ?? "No opening name")}
      </span>
      <span className="muted small">{count(Math.ceil(game.length / 2), "move")}</span>
      {error && <span className="refused small">{error.message}</span>}
    </Link>
  );
}

export function GameList({ selection, path, merged, shown }: Props) {
  const params = useParams();
  const order = oneOf(ORDERS, params.get("order")) ?? (merged ? "newest" : "game");
  const outcome = oneOf(OUTCOMES, params.get("outcome"));
  const side = branchColourOf(params, selection);
  const chosen = { ...selection, ...pathAsParams(path), colour: side ?? selection.colour, outcome };

  const listKey = JSON.stringify([chosen, order]);
  const cursors = params.getAll("cursor"); // those that led to this page
  const query = { ...chosen, order, cursor: cursors.at(-1), limit: PAGE };
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["analyses", "games", query],
    queryFn: () => unwrap(api.GET("/api/v1/chess/games", { params: { query } })),
    placeholderData: keepPreviousData,
  });

  const opened = useRef<HTMLElement>(null);
  useEffect(() => {
    if (shown) opened.current?.focus();
  }, [shown]);

  // With no side chosen, red would mark a player's own wins with Black.
  const sided = !!(selection.player?.length || selection.colour || outcome);
  const first = cursors.length * PAGE;
  const turn = (to: string[]) => isPlaceholderData || change({ cursor: to });
  return (
    <section className="game-list card" aria-label="Games" aria-busy={isPlaceholderData}>
      <div className="pane-bar row wrap">
        <div className="grow">
          <h2 aria-live="polite">{data ? count(data.total, "game") : "Games"}</h2>
          <p className="muted small row">
            <span className="one-line">
              {path.map((_, level) => titleOf(path.slice(0, level + 1))).join(" › ") ||
                "All openings"}
              {side && ` · ${COLOURS[side]}`}
            </span>
            {path.length > 0 && (
              <button
                className="unchoose"
                aria-label="Show all openings"
                onClick={() => change({ ...pathAsParams([]), as: null })}
              >
                <X />
              </button>
            )}
          </p>
        </div>
        <Choice
          name="outcome"
          label="Result"
          value={outcome}
          choices={{ "": "Any result", ...OUTCOMES }}
        />
        <Choice name="order" label="Sort the games" value={order} choices={ORDERS} />
      </div>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {data?.total === 0 && (
        <Empty icon={SearchX} title="No game matches">
          A player’s name must be whole. Search finds parts of names.
        </Empty>
      )}
      {!!data?.total && (
        <>
          <ul key={listKey + first} className="bare-list" data-sided={sided}>
            {data.items.map((game) => (
              <li key={`${game.analysis_id} ${game.game}`}>
                <Entry game={game} onOpen={(link) => (opened.current = link)} />
              </li>
            ))}
          </ul>
          <div className="list-foot row">
            {["csv", "pgn"].map((format) => (
              <a
                key={format}
                className="button quiet"
                aria-label={`Download these games as ${format.toUpperCase()}`}
                href={`/api/v1/chess/games/export?${createQuerySerializer()({ ...chosen, format })}`}
                download
              >
                <Download /> {format.toUpperCase()}
              </a>
            ))}
            <span className="grow muted small">
              {(first + 1).toLocaleString("en")}–
              {Math.min(first + PAGE, data.total).toLocaleString("en")}
            </span>
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              aria-disabled={!cursors.length}
              onClick={() => turn(cursors.slice(0, -1))}
            />
            <IconButton
              icon={ChevronRight}
              label="Next page"
              aria-disabled={!data.next_cursor}
              onClick={() => data.next_cursor && turn([...cursors, data.next_cursor])}
            />
          </div>
        </>
      )}
    </section>
  );
}
