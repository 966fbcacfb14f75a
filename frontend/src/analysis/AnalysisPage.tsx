import { Download, ExternalLink, FileQuestion, ListChecks, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { ApiError } from "../api/client";
import { titleOf } from "../api/title";
import { linkOf, useAnalysis } from "../api/queries";
import type { AnalysisDetail } from "../api/types";
import { ChessAnalysis } from "../chess";
import { useMode } from "../follow";
import { Empty, Failure, IconButton, InlineInput, Loading, useTitle } from "../ui";
import { VideoPage } from "../video/VideoPage";
import { DeleteDialog } from "./DeleteDialog";
import { Following } from "./Following";
import { ExportDialog } from "../exports/ExportDialog";
import { JobStatus } from "../jobs/JobStatus";
import { LONGEST_TITLE, useRename } from "./useRename";
import "./analysis.css";

function TitleBar({ analysis, onFollow }: { analysis: AnalysisDetail; onFollow?: () => void }) {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"export" | "delete" | null>(null);
  const { title, rename, failure } = useRename(analysis);
  const link = linkOf(analysis);
  const close = () => setDialog(null);

  return (
    <>
      <div className="title-bar row">
        <h1 className="visually-hidden">{title}</h1>
        <InlineInput
          aria-label="Title"
          title="Rename"
          maxLength={LONGEST_TITLE}
          value={title}
          onCommit={rename}
        />
        {link && (
          <a
            className="button icon"
            href={link}
            target="_blank"
            rel="noreferrer"
            aria-label="Open at its source"
            title={`Open ${link}`}
          >
            <ExternalLink />
          </a>
        )}
        <IconButton
          icon={Trash2}
          label="Delete this analysis"
          onClick={() => setDialog("delete")}
        />
        {onFollow && (
          <button className="button" onClick={onFollow}>
            <ListChecks /> Follow
          </button>
        )}
        {analysis.status === "done" && (
          <button className="button primary" onClick={() => setDialog("export")}>
            <Download /> Export
          </button>
        )}
      </div>
      {failure && <Failure {...failure} />}
      {dialog === "export" && <ExportDialog analyses={[analysis]} onClose={close} />}
      {dialog === "delete" && (
        <DeleteDialog
          analyses={[analysis]}
          onClose={close}
          onDeleted={() => navigate("/", { replace: true })}
        />
      )}
    </>
  );
}

export function AnalysisPage({ id }: { id: string }) {
  const { data: analysis, error, refetch } = useAnalysis(id);
  const followable = analysis?.kind === "video" && analysis.status === "done";
  const [following, switchTo] = useMode(followable);
  useTitle(analysis && titleOf(analysis));

  if (error instanceof ApiError && error.status === 404) {
    return (
      <Empty icon={FileQuestion} title="This analysis is not in the library">
        It may have been deleted. <Link href="/">Go to the library</Link>
      </Empty>
    );
  }
  if (!analysis) return error ? <Failure error={error} retry={refetch} /> : <Loading />;

  if (following) return <Following analysis={analysis} onEdit={(at) => switchTo("edit", at)} />;

  const done = analysis.status === "done";
  return (
    <>
      <TitleBar analysis={analysis} onFollow={followable ? () => switchTo("follow") : undefined} />
      {error && <Failure error={error} retry={refetch} />}
      {analysis.kind === "video" && <VideoPage analysis={analysis} />}
      {analysis.kind === "chess" && done && <ChessAnalysis analysis={analysis} />}
      {analysis.kind === "chess" && !done && (
        <div className="card padded">
          <JobStatus analysis={analysis} />
        </div>
      )}
    </>
  );
}
