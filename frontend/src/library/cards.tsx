import { CircleAlert, Download, Pencil, Trash2, Upload as UploadIcon, X } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { JobStatus, StageBar } from "../jobs/JobStatus";
import { LONGEST_TITLE, useRename } from "../analysis/useRename";
import type { AnalysisEntry } from "../api/types";
import { count, formatClock } from "../hierarchy/format";
import { Confidence, Failure, IconButton, InlineInput, Menu, Picture } from "../ui";
import { Glimpse } from "./Glimpse";
import { dismiss, retry, type Upload } from "./uploads";

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

export function UploadCard({ upload }: { upload: Upload }) {
  const { file, state, fraction, error } = upload;
  const failed = state === "failed";
  return (
    <li className="entry card">
      <Picture src={null} icon={failed ? CircleAlert : UploadIcon} />
      <div className="entry-text">
        <div className="row">
          <h3 className="grow one-line">{file.name}</h3>
          {failed && (
            <IconButton icon={X} label={`Dismiss ${file.name}`} onClick={() => dismiss(upload)} />
          )}
        </div>
        <div className="job-status row wrap">
          {failed ? (
            <p className="job-end failed" role="alert">
              {error?.message}
            </p>
          ) : (
            <StageBar
              stage={state === "waiting" ? "Waiting to upload" : "Uploading"}
              fraction={fraction}
            />
          )}
          <button className="button" onClick={() => (failed ? retry : dismiss)(upload)}>
            {failed ? "Retry" : "Cancel"}
          </button>
        </div>
      </div>
    </li>
  );
}

interface Props {
  entry: AnalysisEntry;
  checked: boolean;
  onCheck: () => void;
  onExport: () => void;
  onDelete: () => void;
}

export function EntryCard({ entry, checked, onCheck, onExport, onDelete }: Props) {
  const { id, kind, status, length, concept_count: steps, confidence, summary } = entry;
  const [renaming, setRenaming] = useState(false);
  const { title, rename, failure } = useRename(entry);
  // Titles from the content are often alike, and then only the file tells them apart.
  const isOwn = title !== entry.preview?.title;
  const done = status === "done";

  return (
    <li className="entry card" data-checked={checked}>
      <div className="entry-picture">
        <Glimpse entry={entry} />
        {kind === "video" && length != null && <time>{formatClock(length)}</time>}
      </div>
      <input type="checkbox" aria-label={`Select ${title}`} checked={checked} onChange={onCheck} />
      <div className="entry-text">
        <div className="row">
          {renaming ? (
            <InlineInput
              aria-label="Title"
              maxLength={LONGEST_TITLE}
              autoFocus
              value={title}
              onFocus={(event) => event.target.select()}
              onCommit={rename}
              onDone={() => setRenaming(false)}
            />
          ) : (
            <h3 className="grow one-line">
              <Link
                href={`/analyses/${id}`}
                title={title}
                aria-label={isOwn ? undefined : `${title}, ${entry.source}`}
              >
                {title}
              </Link>
            </h3>
          )}
          <Menu
            label={`More for ${title}`}
            items={[
              { label: "Rename", icon: Pencil, run: () => setRenaming(true) },
              { label: "Export", icon: Download, run: onExport, disabled: !done },
              { label: "Delete", icon: Trash2, run: onDelete },
            ]}
          />
        </div>
        {done && (
          <p className="entry-about one-line muted small" dir="auto">
            {title === entry.source ? entry.preview?.lines.join(" · ") : entry.source}
          </p>
        )}
        {done ? (
          <div className="facts">
            <span className="one-line">
              {summary ?? count(steps ?? 0, kind === "video" ? "step" : "part")}
            </span>
            {confidence != null && <Confidence value={confidence} />}
            {entry.edited && <span>Edited</span>}
            {entry.reanalysis_of && <span>Refined</span>}
            <time dateTime={entry.created_at}>{DAY.format(new Date(entry.created_at))}</time>
          </div>
        ) : (
          <JobStatus analysis={entry} />
        )}
        {failure && <Failure {...failure} />}
      </div>
    </li>
  );
}
