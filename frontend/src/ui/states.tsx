import { CircleAlert, Info, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <p className="loading row muted" role="status">
      <LoaderCircle className="spinning" /> {children}
    </p>
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <props.icon />
      <h2>{props.title}</h2>
      <div className="muted">{props.children}</div>
    </div>
  );
}

/** A line across the page, with the buttons that deal with it. */
export function Banner(props: {
  tone: "danger" | "caution" | "plain";
  children: ReactNode;
  actions?: ReactNode;
}) {
  const danger = props.tone === "danger";
  return (
    <div className={`banner ${props.tone}`} role={danger ? "alert" : "status"}>
      {danger ? <CircleAlert /> : <Info />}
      <div className="banner-text">{props.children}</div>
      {props.actions && <div className="row wrap">{props.actions}</div>}
    </div>
  );
}

export function Failure({ error, retry }: { error: { message: string }; retry?: () => unknown }) {
  const again = retry && (
    <button className="button" onClick={() => retry()}>
      Try again
    </button>
  );
  return (
    <Banner tone="danger" actions={again}>
      {error.message}
    </Banner>
  );
}

export function Warnings({ warnings }: { warnings: readonly { message: string }[] }) {
  if (!warnings.length) return null;
  return (
    <Banner tone="caution">
      {warnings.map(({ message }, index) => (
        <p key={index}>{message}</p>
      ))}
    </Banner>
  );
}
