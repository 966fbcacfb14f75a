import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useId, useState, type CSSProperties, type KeyboardEvent } from "react";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Failure, Loading } from "../../ui";
import { useInSight } from "../useInSight";
import {
  branchColourOf,
  change,
  COLOURS,
  oneOf,
  pathAsParams,
  sideOf,
  titleOf,
  useParams,
  type Path,
  type Selection,
} from "./address";
import { Choice } from "./Choice";
import { Results } from "./Results";

type Branch = Schemas["Branch"];

const ORDERS = {
  games: "Most played",
  points_lost: "Most points lost",
  losses: "Most losses",
  lowest_score: "Lowest score",
  highest_score: "Highest score",
  name: "By name",
};
const LEAST = { 1: "1+ games", 3: "3+ games", 10: "10+ games", 30: "30+ games" };

const ROOT = { name: "All openings", eco: [], colour: null, expected_score: null, points_lost: 0 };

interface Row {
  branch: Branch;
  path: Path;
  key: string;
}

type Colour = Branch["colour"];

const keyOf = (path: Path, colour: Colour = null) => JSON.stringify([...path, colour]);

/** How far a branch's results are from what the ratings expect. */
function shortfall({ points_lost: lost, expected_score: expected }: Branch) {
  if (expected === null) return "";
  const points = `${Math.abs(lost).toFixed(1)} points ${lost > 0 ? "below" : "above"}`;
  return `${points} the expected ${Math.round(expected * 100)}%`;
}

function rowsOf(branches: Branch[], parent: Path, open: ReadonlySet<string>): Row[] {
  return branches.flatMap((branch) => {
    const path = [...parent, branch.name];
    const key = keyOf(path, branch.colour);
    return [{ branch, path, key }, ...(open.has(key) ? rowsOf(branch.children, path, open) : [])];
  });
}

interface Props {
  root: Branch;
  path: Path;
  colour: Colour;
  showsPoints: boolean;
}

function Branches({ root, path, colour, showsPoints }: Props) {
  const id = useId();
  const [open, setOpen] = useState<ReadonlySet<string>>(
    () => new Set(path.map((_, level) => keyOf(path.slice(0, level + 1), colour))),
  );
  const rows = [{ branch: root, path: [], key: keyOf([]) }, ...rowsOf(root.children, [], open)];
  const current = rows.findIndex(({ key }) => key === keyOf(path, colour));
  const list = useInSight<HTMLDivElement>(keyOf(path, colour), "[aria-selected=true]");
  const select = (row: Row | undefined, chosen = row?.path) =>
    chosen && change({ ...pathAsParams(chosen), as: chosen.length ? row?.branch.colour : null });
  const folds = (row: Row) => row.path.length > 0 && row.branch.children.length > 0;

  function toggle({ key }: Row) {
    const next = new Set(open);
    if (!next.delete(key)) next.add(key);
    setOpen(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[current] ?? rows[0]!;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown") select(rows[current + 1]);
    else if (event.key === "ArrowUp") select(rows[current - 1]);
    else if (event.key === "Home") select(rows[0]);
    else if (event.key === "End") select(rows.at(-1));
    else if (event.key === "Enter" || event.key === " ") toggle(row);
    else if (event.key === "ArrowRight") {
      if (folds(row) && !open.has(row.key)) toggle(row);
      else if (row.branch.children.length) select(rows[current + 1]);
    } else if (event.key === "ArrowLeft") {
      if (folds(row) && open.has(row.key)) toggle(row);
      else select(row, row.path.slice(0, -1));
    } else return;
    event.preventDefault();
  }

  return (
    <div
      ref={list}
      className="branches"
      role="tree"
      aria-label="Openings"
      aria-activedescendant={current < 0 ? undefined : id + current}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row, index) => {
        const { branch, key } = row;
        const codes = [...new Set([branch.eco[0], branch.eco.at(-1)])].join("–");
        return (
          <div
            key={key}
            id={id + index}
            className="branch"
            style={{ "--depth": Math.max(row.path.length - 1, 0) } as CSSProperties}
            role="treeitem"
            aria-level={row.path.length + 1}
            aria-selected={index === current}
            aria-expanded={folds(row) ? open.has(key) : undefined}
            onClick={() => {
              if (index === current || !open.has(key)) toggle(row);
              select(row);
            }}
          >
            <span className="branch-name">
              <span className="branch-fold">{folds(row) && <ChevronRight />}</span>
              <span className={branch.name ? undefined : "muted"}>
                {row.path.length ? titleOf(row.path) : <b>{branch.name}</b>}{" "}
                {row.path.length === 1 && branch.colour && (
                  <span className="branch-colour small">{COLOURS[branch.colour]} </span>
                )}
                <span className="codes muted small">{codes}</span>
                {showsPoints && <span className="shortfall muted small">{shortfall(branch)}</span>}
              </span>
            </span>
            <Results tally={branch} />
          </div>
        );
      })}
    </div>
  );
}

/** Families, variations and lines with their results. Choosing one narrows the list to it. */
export function OpeningTree({ selection, path }: { selection: Selection; path: Path }) {
  const params = useParams();
  const order = oneOf(ORDERS, params.get("sort")) ?? "games";
  const least = oneOf<string>(LEAST, params.get("min_games")) ?? "1";
  const query = { ...selection, order, min_games: Number(least), by_colour: true };
  const { data, error, refetch } = useQuery({
    queryKey: ["analyses", "opening tree", query],
    queryFn: () => unwrap(api.GET("/api/v1/chess/games/tree", { params: { query } })),
    placeholderData: keepPreviousData,
  });

  return (
    <section className="opening-tree card" aria-label="Tree of openings">
      <div className="pane-bar row wrap">
        <div className="grow">
          <h2>Openings</h2>
          <p className="muted small one-line">Results for {sideOf(selection)}</p>
        </div>
        <Choice name="sort" label="Sort the openings" value={order} choices={ORDERS} />
        <Choice name="min_games" label="Fewest games in a branch" value={least} choices={LEAST} />
      </div>
      {error && <Failure error={error} retry={refetch} />}
      {!data && !error && <Loading />}
      {data && (
        <>
          <div className="branch branch-heads muted small" aria-hidden>
            <span>Family, variation, line</span>
            <span className="figure">Games</span>
            <span>Won, drawn, lost</span>
            <span className="figure">Score</span>
          </div>
          <Branches
            root={{ ...data, ...ROOT, children: data.families }}
            path={path}
            colour={branchColourOf(params, selection) ?? null}
            showsPoints={order === "points_lost"}
          />
        </>
      )}
    </section>
  );
}
