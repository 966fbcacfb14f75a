/** What the pages of a video's concept and of a chess concept have in common. */
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { Link } from "wouter";
import { addressWith, useParams } from "../chess/games/address";

export interface Relative {
  href: string;
  name: string;
  count: number;
  detail: string;
}

/** Other concepts, each over a bar of how often. Nothing, if there are none. */
export function Relatives(props: { title: string; items: Relative[]; outOf?: number }) {
  const { title, items, outOf = 1 } = props;
  if (!items.length) return null;
  const most = Math.max(outOf, ...items.map(({ count }) => count));
  return (
    <section className="relatives" aria-label={title}>
      <h3>{title}</h3>
      <ul className="bare-list">
        {items.map(({ href, name, count, detail }) => (
          <li key={href}>
            <Link href={href} className="row" style={{ "--share": count / most } as CSSProperties}>
              <span className="grow two-lines" dir="auto">
                {name}
              </span>
              <span className="muted small">{detail}</span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What the model writes for a concept, each with its place in the map if it has one. */
export function Regenerated(props: { title: string; items: { text: string; href?: string }[] }) {
  if (!props.items.length) return null;
  return (
    <section className="relatives" aria-label={props.title}>
      <h3>{props.title}</h3>
      <ul className="bare-list row wrap">
        {props.items.map(({ text, href }) => (
          <li key={text} dir="auto">
            {href ? (
              <Link href={href} className="chip">
                {text}
              </Link>
            ) : (
              <span className="chip">{text}</span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Where the picture starts among all that it could show. */
export function useOffset() {
  const from = useParams().get("from") ?? "";
  return /^\d{1,6}$/.test(from) ? Number(from) : 0;
}

/** The line over a picture, with the way to the pictures beside it. */
export function Pager(props: { children: ReactNode; shown: number; step: number; total: number }) {
  const { children, shown, step, total } = props;
  const offset = useOffset();
  const turn = (to: number, label: string, Icon: typeof ChevronLeft, possible: boolean) =>
    possible ? (
      <Link
        className="button icon"
        aria-label={label}
        title={label}
        href={addressWith({ from: `${to}` })}
      >
        <Icon />
      </Link>
    ) : (
      <button className="button icon" aria-label={label} disabled>
        <Icon />
      </button>
    );
  return (
    <div className="row wrap map-legend">
      <p className="grow muted">{children}</p>
      {(offset > 0 || shown < total) && (
        <div className="row">
          {turn(Math.max(offset - step, 0), "Commoner ones", ChevronLeft, offset > 0)}
          <span className="muted small">
            {shown > 0 && `${offset + 1}–${offset + shown} of ${total.toLocaleString("en")}`}
          </span>
          {turn(offset + shown, "Rarer ones", ChevronRight, offset + shown < total)}
        </div>
      )}
    </div>
  );
}
