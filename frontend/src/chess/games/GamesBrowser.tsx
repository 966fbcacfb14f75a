import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowLeft, ChessKnight, Download } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { count } from "../../hierarchy/format";
import { Banner, Empty, Failure, Loading, Tabs } from "../../ui";
import { StoredGame } from "../game/StoredGame";
import { gameQuery } from "../labels";
import { Mistakes } from "../positions/Mistakes";
import { PositionTree } from "../positions/PositionTree";
import type { Selection } from "./address";
import { addressWith, change, COLOURS, oneOf, pathOf, selectionOf, useParams } from "./address";
import { FilterBar } from "./FilterBar";
import { GameList } from "./GameList";
import { OpeningTree } from "./OpeningTree";
import { UploadChoice } from "./UploadChoice";
import "./games.css";

interface Upload {
  id: string;
  summary: Schemas["GamesSummary"];
}

const VIEWS = { openings: "Openings", positions: "Positions", mistakes: "Where I go wrong" };

interface OpenGameProps {
  id: string;
  number: number;
  side?: "white" | "black";
  selection: Selection;
  /** Whether the page around it is that of its upload. */
  inUpload: boolean;
}

function OpenGame({ id, number, side, selection, inUpload }: OpenGameProps) {
  const back = useRef<HTMLAnchorElement>(null);
  const { data, error, refetch } = useQuery(gameQuery(id, number));
  useEffect(() => {
    back.current?.focus();
    scrollTo(0, 0);
  }, []);

  const list = addressWith({
    upload: null,
    game: null,
    side: null,
    ply: null,
    moves: null,
    concept: null,
  });
  return (
    <>
      <div className="row wrap">
        <Link ref={back} href={list} className="button quiet back-to-games">
          <ArrowLeft /> Back to the games
        </Link>
        {data && (
          <span className="muted grow open-game">
            Game {number.toLocaleString("en")} of {data.source}.
            {inUpload && " Export and Delete above apply to the whole file."}
          </span>
        )}
        <a className="button quiet" href={`/api/v1/analyses/${id}/games/${number}/export`} download>
          <Download /> This game as PGN
        </a>
      </div>
      {data ? (
        <StoredGame id={id} number={number} game={data} side={side} among={selection} />
      ) : error ? (
        <Failure error={error} retry={refetch} />
      ) : (
        <Loading />
      )}
    </>
  );
}

/** What is unusual about a file, each with a way to see it. */
function Remarks({ id, summary: { with_errors, repeats } }: Upload) {
  const params = useParams();
  const query = { analysis: [id], with_error: true, limit: 1 };
  const unmended = useQuery({
    queryKey: ["analyses", "games", query],
    queryFn: () => unwrap(api.GET("/api/v1/chess/games", { params: { query } })),
    enabled: with_errors > 0,
  });
  const faulty = unmended.data?.total ?? 0;
  const toggle = (name: string, off: string, on: string) => (
    <button className="button" onClick={() => change({ [name]: params.has(name) ? null : "true" })}>
      {params.has(name) ? on : off}
    </button>
  );
  return (
    <>
      {(faulty > 0 || params.has("with_error")) && (
        <Banner tone="caution" actions={toggle("with_error", "Show only those", "Show all games")}>
          {count(faulty, "game")} could not be read to the end. The moves before the fault are
          labelled.
        </Banner>
      )}
      {repeats > 0 && (
        <Banner tone="plain" actions={toggle("repeats", "Count every copy", "Count each once")}>
          This file has {count(repeats, "repeat")} of games that stand earlier in it.{" "}
          {params.has("repeats") ? "Every copy is counted." : "Each game is counted once."}
        </Banner>
      )}
    </>
  );
}

/** The games of one upload, or of all: by opening, by position, or by what goes wrong. */
export function GamesBrowser({ upload, children }: { upload?: Upload; children?: ReactNode }) {
  const params = useParams();
  const selection = selectionOf(params, upload?.id);
  const path = pathOf(params);
  const view = oneOf(VIEWS, params.get("view")) ?? "openings";
  const [openId, openNumber] = [params.get("upload") ?? upload?.id, Number(params.get("game"))];
  const open = !!openId && openNumber > 0;

  const { analysis, repeats } = selection;
  const everything = useQuery({
    queryKey: ["analyses", "game count", analysis, repeats],
    queryFn: () =>
      unwrap(
        api.GET("/api/v1/chess/games", { params: { query: { analysis, repeats, limit: 1 } } }),
      ),
    placeholderData: keepPreviousData,
  });
  const total = everything.data?.total;

  if (total === 0 && !analysis?.length) {
    return (
      <Empty icon={ChessKnight} title="No games yet">
        Give your name on Lichess or Chess.com above, or drop a PGN from any chess program on the{" "}
        <Link href="/">library</Link>. All your uploads come together here, each game once.
      </Empty>
    );
  }
  return (
    <>
      {open && (
        <OpenGame
          key={`${openId} ${openNumber}`}
          id={openId}
          number={openNumber}
          side={oneOf(COLOURS, params.get("side"))}
          selection={selection}
          inUpload={openId === upload?.id}
        />
      )}
      {/* Hidden, not removed, so that going back finds the same page and the same open branches. */}
      <div className="games stack" hidden={open}>
        {children}
        {upload ? <Remarks {...upload} /> : <UploadChoice chosen={analysis ?? []} />}
        <FilterBar selection={selection} total={total} />
        <Tabs
          label="Views of the games"
          tabs={VIEWS}
          current={view}
          onChange={(next) => change({ view: next })}
        >
          {view === "positions" && !open && <PositionTree selection={selection} />}
          {view === "mistakes" && <Mistakes selection={selection} />}
          {view === "openings" && (
            <div className="games-panes">
              <OpeningTree selection={selection} path={path} />
              <GameList selection={selection} path={path} merged={!upload} shown={!open} />
            </div>
          )}
        </Tabs>
      </div>
    </>
  );
}
