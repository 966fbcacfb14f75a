import { GraduationCap } from "lucide-react";
import { Link } from "wouter";
import { isWorking } from "../api/queries";
import type { Schemas } from "../api/types";
import { count } from "../hierarchy/format";
import { Empty, Failure, Loading, Picture, useTitle } from "../ui";
import { DeleteTeaching } from "./DeleteTeaching";
import { lessonsOf, useTeachings } from "./teaching";
import "../search/search.css";

const MOST_LISTED = 200;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function outcomeOf(teaching: Schemas["Teaching"]) {
  const { status, names, labelled } = teaching;
  if (isWorking(teaching)) return "At work";
  if (status !== "done") return status === "failed" ? "Failed" : "Cancelled";
  return `${count(names.length, "step")} learned, ${count(labelled.length, "video")} labelled`;
}

export function TeachingsPage() {
  useTitle("Teachings");
  const { data, error, refetch } = useTeachings(MOST_LISTED);
  if (!data) return error ? <Failure error={error} retry={refetch} /> : <Loading />;
  if (!data.items.length) {
    return (
      <Empty icon={GraduationCap} title="No teachings">
        Correct a video, select it in <Link href="/">your library</Link>, and press “Label the
        others like these”.
      </Empty>
    );
  }
  return (
    <div className="narrow-page search-page">
      <div className="page-heading">
        <h1>Teachings</h1>
        <p className="muted">What was learned from your corrections, the latest first.</p>
      </div>
      <ul className="hits bare-list">
        {data.items.map((teaching) => (
          <li key={teaching.id} className="row">
            <Link className="hit grow" href={`/teachings/${teaching.id}`}>
              <Picture src={teaching.lessons[0]?.thumbnail ?? null} />
              <span className="grow">
                <b className="two-lines">From {lessonsOf(teaching)}</b>
                <span className="muted two-lines">{outcomeOf(teaching)}</span>
                <time className="muted small" dateTime={teaching.created_at}>
                  {WHEN.format(new Date(teaching.created_at))}
                </time>
              </span>
            </Link>
            <DeleteTeaching
              id={teaching.id}
              label={`Delete the teaching from ${lessonsOf(teaching)}`}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
