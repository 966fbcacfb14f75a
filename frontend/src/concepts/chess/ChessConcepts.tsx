import { useState } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { COLOURS, oneOf, useParams } from "../../chess/games/address";
import { useTitle } from "../../ui";
import { useSettled } from "../../ui/useSettled";
import type { Picture } from "../ConceptMap";
import { Pager } from "../parts";
import { useDrawing } from "../useDrawing";
import { usePages } from "../usePages";
import { Boards, ChessView } from "./ChessView";
import { addressOf, howOften, shortName, type Asked } from "./concepts";
import { MiniBoard } from "./MiniBoard";
import { WhoseScores } from "./WhoseScores";

const GROUP_WIDTH = 112;
const ON_A_PHONE = 6;
const PAGE = 24;
const ROWS = { family: 0, variation: 1, group: 2 };

function pictureOf({ concepts, links, chosen, games }: Schemas["ChessPicture"]): Picture {
  const under = links.filter(({ parent }) => parent === chosen).map(({ child }) => child);
  // A family with no variation here stands among them, or its lines would pass behind their boards.
  const isBare = (index: number) =>
    !links.some(({ parent, child }) => parent === index && concepts[child]!.kind === "variation");
  return {
    rows: ["Families", "Variations", "Groups of moves"],
    nodes: concepts.map((concept, index) => ({
      row: ROWS[concept.kind] || Number(isBare(index)),
      href: addressOf(concept),
      name: shortName(concept),
      title: concept.name,
      count: games ? concept.games.games : concept.lines,
      detail: howOften(concept),
      chosen: index === chosen,
      board: <MiniBoard {...concept} />,
    })),
    edges: links.map((link) => ({ ...link, weight: 1 })),
    sequence: under.filter((index) => concepts[index]!.kind === "group"),
  };
}

function usePicture(asked: Asked) {
  return useDrawing({
    queryKey: ["analyses", "chess picture", asked],
    node: GROUP_WIDTH,
    onAPhone: ON_A_PHONE,
    load: (part) =>
      unwrap(api.GET("/api/v1/concept-map/chess", { params: { query: { ...asked, ...part } } })),
    pictureOf,
  });
}

function Around({ asked }: { asked: Asked }) {
  return usePicture(asked).drawing;
}

function OpeningIndex({ asked }: { asked: Asked }) {
  const [text, setText] = useState("");
  const query = { ...asked, name: useSettled(text) };
  const { items, total, footer } = usePages(["analyses", "openings", query], PAGE, (page) =>
    unwrap(
      api.GET("/api/v1/concept-map/chess/openings", { params: { query: { ...query, ...page } } }),
    ),
  );
  return (
    <section className="stack" aria-label="All openings">
      <div className="row wrap">
        <h2 className="grow">All openings</h2>
        <input
          type="search"
          aria-label="Find an opening"
          placeholder="Find an opening"
          maxLength={200}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </div>
      {total === 0 && <p className="muted">None has those words.</p>}
      <Boards concepts={items} />
      {footer}
    </section>
  );
}

function Overview({ asked }: { asked: Asked }) {
  useTitle("Concepts");
  const { data, drawing } = usePicture(asked);
  const shown = data?.concepts.filter(({ kind }) => kind === "family").length ?? 0;
  return (
    <>
      <WhoseScores asked={asked} />
      <section className="card map-card" aria-label="Map">
        {data && (
          <Pager shown={shown} step={shown || data.total} total={data.total}>
            Families, their variations, and the groups of moves that those play. Grey groups are
            shared between families.{" "}
            {!data.games && (
              <>
                This is the book alone: <Link href="/">add your games</Link> to see your scores.
              </>
            )}
          </Pager>
        )}
        {drawing}
      </section>
      <OpeningIndex asked={asked} />
    </>
  );
}

export function ChessConcepts() {
  const params = useParams();
  const [opening, moves] = [params.get("opening"), params.get("moves")];
  const whose = { player: params.getAll("player"), colour: oneOf(COLOURS, params.get("colour")) };
  const chosen = opening ? { opening } : moves && { moves, start: Number(params.get("start")) };
  if (!chosen) return <Overview asked={whose} />;
  const asked = { ...whose, ...chosen };
  return <ChessView asked={asked} map={<Around asked={asked} />} />;
}
