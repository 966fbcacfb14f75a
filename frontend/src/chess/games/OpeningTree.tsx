import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useId, useState, type CSSProperties, type KeyboardEvent } from "react";
import { api, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Failure, Loading } from "../../ui";
import { useInSight } from "../useInSight";
import {
  change,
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
  losses: "Most losses",
  lowest_score: "Lowest score",
  highest_score: "Highest score",
  name: "By name",
};
const LEAST = { 1: "1+ games", 3: "3+ games", 10: "10+ games", 30: "30+ games" };

interface Row {
  branch: Branch;
  path: Path;
  key: string;
}

const keyOf = (path: Path) => JSON.stringify(path);

function rowsOf(branches: Branch[], parent: Path, open: ReadonlySet<string>): Row[] {
  return branches.flatMap((branch) => {
    const path = [...parent, branch.name];
    const key = keyOf(path);
    return [{ branch, path, key }, ...(open.has(key) ? rowsOf(branch.children, path, open) : [])];
  });
}

function Branches({ root, path }: { root: Branch; path: Path }) {
  const id = useId();
  const [open, setOpen] = useState<ReadonlySet<string>>(
    () => new Set(path.map((_, level) => keyOf(path.slice(0, level + 1)))),
  );
  const rows = [{ branch: root, path: [], key: keyOf([]) }, ...rowsOf(root.children, [], open)];
  const current = rows.findIndex(({ key }) => key === keyOf(path));
  const list = useInSight<HTMLDivElement>(keyOf(path), "[aria-selected=true]");
  const select = (chosen: Path | undefined) => chosen && change(pathAsParams(chosen));
  const folds = (row: Row) => row.path.length > 0 && row.branch.children.length > 0;

  function toggle({ key }: Row) {
    const next = new Set(open);
    if (!next.delete(key)) next.add(key);
    setOpen(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const row = rows[current] ?? rows[0]!;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown") select(rows[current + 1]?.path);
    else if (event.key === "ArrowUp") select(rows[current - 1]?.path);
    else if (event.key === "Home") select([]);
    else if (event.key === "End") select(rows.at(-1)?.path);
    else if (event.key === "Enter" || event.key === " ") toggle(row);
    else if (event.key === "ArrowRight") {
      if (folds(row) && !open.has(row.key)) toggle(row);
      else if (row.branch.children.length) select(rows[current + 1]?.path);
    } else if (event.key === "ArrowLeft") {
      if (folds(row) && open.has(row.key)) toggle(row);
      else select(row.path.slice(0, -1));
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
              select(row.path);
            }}
          >
            <span className="branch-name">
              <span className="branch-fold">{folds(row) && <ChevronRight />}</span>
              <span className={branch.name ? undefined : "muted"}>
                {row.path.length ? titleOf(row.path) : <b>{branch.name}</b>}{" "}
                <span className="codes muted small">{codes}</span>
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
  const query = { ...selection, order, min_games: Number(least) };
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
            root={{ ...data, name: "All openings", eco: [], children: data.families }}
            path={path}
          />
        </>
      )}
    </section>
  );
}
