import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "wouter";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Numbering } from "../../chess/game/replay";
import { Results } from "../../chess/games/Results";
import { dateOf, formatResult, playersOf } from "../../chess/labels";
import { count } from "../../hierarchy/format";
import { chessAddress, openingAddress } from "../../shell/mapAddress";
import { Failure, Loading, useTitle } from "../../ui";
import { Regenerated, Relatives } from "../parts";
import { usePages } from "../usePages";
import { addressOf, howOften, shortName, type Asked, type ChessConcept } from "./concepts";
import { MiniBoard } from "./MiniBoard";
import { WhoseScores } from "./WhoseScores";
import "../../chess/games/games.css";

type InContext = Schemas["ChessConceptInContext"];

const PAGE = 12;
const MOST_RELATIVES = 10;
const KINDS = { family: "A family", variation: "A variation", group: "A group of moves" };

export function Boards({ concepts, under = "" }: { concepts: ChessConcept[]; under?: string }) {
  return (
    <ul className="side-by-side boards bare-list">
      {concepts.map((concept) => (
        <li key={addressOf(concept)}>
          <Link href={addressOf(concept)} className="card">
            <MiniBoard {...concept} />
            <b>{shortName(concept, under)}</b>
            <span className="muted small">{howOften(concept)}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

function BoardSection(props: { title: string; concepts: ChessConcept[]; under?: string }) {
  const { title, concepts, under } = props;
  const [shown, setShown] = useState(PAGE);
  if (!concepts.length) return null;
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      <Boards concepts={concepts.slice(0, shown)} under={under} />
      {shown < concepts.length && (
        <button className="button show-more" onClick={() => setShown(shown + 2 * PAGE)}>
          Show more of the {concepts.length}
        </button>
      )}
    </section>
  );
}

function Games({ asked, tally }: { asked: Asked; tally: ChessConcept["games"] }) {
  const { items, footer } = usePages(["analyses", "concept games", asked], PAGE, (page) =>
    unwrap(
      api.GET("/api/v1/concept-map/chess/games", { params: { query: { ...asked, ...page } } }),
    ),
  );
  return (
    <section className="stack" aria-label="Your games">
      <div className="row concept-score">
        <h3 className="grow">Your games</h3>
        <Results tally={tally} />
      </div>
      <div className="game-list card">
        <ul className="bare-list">
          {items.map(({ analysis_id, game, ply, colour, outcome, result, tags, opening }) => (
            <li key={`${analysis_id} ${game}`}>
              <Link
                className="game-entry"
                href={`/games?upload=${analysis_id}&game=${game}&ply=${ply}&side=${colour}`}
              >
                <span className={`game-result ${outcome}`}>{formatResult(result)}</span>
                <b className="one-line">{playersOf(tags) ?? `Game ${game}`}</b>
                <time className="muted small one-line">{dateOf(tags)}</time>
                <span className="muted small one-line">{opening?.name ?? "No opening name"}</span>
              </Link>
            </li>
          ))}
        </ul>
      </div>
      {footer}
    </section>
  );
}

function Heading({ concept }: { concept: InContext }) {
  const { kind, name, caption, moves, start, lines, parents } = concept;
  const families = count(parents.filter((x) => x.lines).length, "family", "families");
  const spread = lines
    ? `The book plays it in ${count(lines, "line")} of ${families}.`
    : "No line of the book plays it.";
  return (
    <header className="chess-heading">
      <MiniBoard {...concept} />
      <div className="grow">
        <h2>{name}</h2>
        <p className="muted">
          {KINDS[kind]}
          {caption && (kind === "group" ? `: ${caption}` : ` (${caption})`)}. It takes{" "}
          {count(moves.length - start, "half-move")}.{" "}
          {kind === "group" ? spread : lines > 1 && `It holds ${lines} named lines.`}
        </p>
        <Link href={`/board?${new URLSearchParams({ moves: moves.join(" ") })}`}>
          {new Numbering({}).line(moves, 0, moves.length)}
        </Link>
      </div>
    </header>
  );
}

function Details({ concept, asked }: { concept: InContext; asked: Asked }) {
  const isGroup = concept.kind === "group";
  const relatives = (title: string, concepts: ChessConcept[], byLines = !concept.games.games) => (
    <Relatives
      title={title}
      items={concepts.slice(0, MOST_RELATIVES).map((other) => ({
        href: addressOf(other),
        name: isGroup ? other.name : shortName(other, concept.name),
        count: byLines ? other.lines : other.games.games,
        detail: byLines ? count(other.lines, "line") : howOften(other),
      }))}
    />
  );
  return (
    <>
      <div className="concept-main">
        <BoardSection title="Its groups of moves" concepts={concept.groups} />
        <BoardSection
          title={isGroup ? "Openings that play it" : "Its variations"}
          concepts={concept.variations}
          under={isGroup ? undefined : concept.name}
        />
        {concept.games.games > 0 && <Games asked={asked} tally={concept.games} />}
      </div>
      <div className="concept-relatives">
        {relatives("Part of", concept.parents)}
        {relatives("Comes after", concept.before, isGroup || undefined)}
        {relatives("Is followed by", concept.after, isGroup || undefined)}
        <Regenerated
          title="What the model regenerates from its positions"
          items={concept.regenerated.map(({ words, opening }) => ({
            text: words,
            href: opening ? openingAddress(opening) : undefined,
          }))}
        />
      </div>
    </>
  );
}

/** An opening or a group of moves: where it stands, and the games behind it. */
export function ChessView({ asked, map }: { asked: Asked; map: ReactNode }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["analyses", "chess concept", asked],
    queryFn: () =>
      unwrap(api.GET("/api/v1/concept-map/chess/concept", { params: { query: asked } })),
    placeholderData: keepPreviousData,
  });
  useTitle(data?.name ?? "Concepts");
  return (
    <div className="concept-view">
      <div className="row wrap back">
        <Link href={chessAddress()} className="button quiet">
          <ArrowLeft /> The whole map
        </Link>
        <WhoseScores asked={asked} />
      </div>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {data && (
        <>
          <Heading concept={data} />
          <section className="card map-card" aria-label="Map">
            {map}
          </section>
          <Details key={addressOf(data)} concept={data} asked={asked} />
        </>
      )}
    </div>
  );
}
