import { useMutation, useQuery } from "@tanstack/react-query";
import {
  Braces,
  Captions,
  ChessKnight,
  CookingPot,
  Copy,
  Download,
  File,
  Film,
  FolderArchive,
  ListOrdered,
  LoaderCircle,
  Printer,
  Rows3,
  Table,
  Tags,
  type LucideIcon,
} from "lucide-react";
import { useRef, useState } from "react";
import { api, unwrap } from "../api/client";
import { download, fetchFile } from "../api/download";
import type { AnalysisEntry } from "../api/types";
import { count } from "../hierarchy/format";
import { Banner, Dialog, Failure, Loading } from "../ui";
import { useUnsaved } from "../video/useEditor";
import "./exports.css";

// The server says which formats there are. This only describes them, in the order of their use.
const ABOUT: Record<string, [LucideIcon, string]> = {
  youtube: [ListOrdered, "Text to paste into a description"],
  card: [Printer, "A page to print, with ingredients and key frames"],
  recipe: [CookingPot, "For Mealie, Tandoor and other recipe managers"],
  video: [Film, "The same picture and sound, not re-encoded"],
  vtt: [Captions, "For players on the web"],
  srt: [Captions, "For desktop players and editors"],
  pgn: [ChessKnight, "The moves, with their opening tags"],
  csv: [Table, "For a spreadsheet"],
  json: [Braces, "Everything, as the API gives it"],
  "label-studio": [Tags, "Pre-annotations to review"],
  elan: [Rows3, "A tier of steps and one of actions"],
  collection: [FolderArchive, "To score or train a model. Corrected trees are its truth"],
};
const ORDER = Object.keys(ABOUT);

function addressOf(analyses: AnalysisEntry[] | "all", format: string, level: string) {
  const params = new URLSearchParams({ format, level });
  if (analyses !== "all") {
    if (analyses.length === 1) return `/api/v1/analyses/${analyses[0]!.id}/export?${params}`;
    analyses.forEach(({ id }) => params.append("id", id));
  }
  return `/api/v1/export?${params}`;
}

function CopyText({ text, onDownload }: { text: string; onDownload: () => void }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [note, setNote] = useState("");

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setNote("Copied");
    } catch {
      setNote("The text is selected: copy it with your keyboard.");
    }
  }

  return (
    <>
      <textarea
        ref={field}
        className="copy-text"
        aria-label="YouTube chapters"
        readOnly
        rows={8}
        value={text}
      />
      <div className="row">
        <span className="grow muted" role="status">
          {note}
        </span>
        <button className="button" onClick={onDownload}>
          <Download /> Download
        </button>
        <button className="button primary" autoFocus onClick={() => void copy()}>
          <Copy /> Copy
        </button>
      </div>
    </>
  );
}

export function ExportDialog(props: { analyses: AnalysisEntry[] | "all"; onClose: () => void }) {
  const { analyses, onClose } = props;
  const [level, setLevel] = useState("high");
  const formats = useQuery({
    queryKey: ["formats"],
    queryFn: () => unwrap(api.GET("/api/v1/formats")),
    staleTime: Infinity,
  });
  const single = analyses !== "all" && analyses.length === 1;
  const kinds = analyses === "all" ? ["video", "chess"] : analyses.map(({ kind }) => kind);
  const suited = (kind: string) =>
    analyses === "all" ? analyses : analyses.filter((analysis) => analysis.kind === kind);
  const offered = formats.data?.items
    .filter((format) => format.kinds.some((kind) => kinds.includes(kind)))
    .toSorted((a, b) => ORDER.indexOf(a.name) - ORDER.indexOf(b.name));

  /** Of a mixed selection, a format takes the analyses that it suits. */
  function address(name: string) {
    const [kind, other] = offered?.find((format) => format.name === name)?.kinds ?? [];
    return addressOf(kind && !other ? suited(kind) : analyses, name, level);
  }

  const unsaved = useUnsaved(analyses === "all" ? analyses : analyses.map(({ id }) => id));
  const warning = unsaved.some(({ state }) => state.status !== "saving") && (
    <Banner tone="caution">
      Your latest edits are not saved, so an export leaves them out. Close this to see why.
    </Banner>
  );
  const exporting = useMutation({
    mutationFn: async ({ name, show }: { name: string; show?: boolean }) => {
      await Promise.all(unsaved.map((editor) => editor.flush()));
      return show ? (await fetchFile(address(name))).text() : download(address(name));
    },
    onSuccess: (result) => typeof result !== "string" && !result.skipped && onClose(),
  });
  const error = formats.error ?? exporting.error;
  const title = single
    ? "Export"
    : analyses === "all"
      ? "Export the library"
      : `Export ${analyses.length} analyses`;

  if (typeof exporting.data === "string") {
    return (
      <Dialog title="YouTube chapters" onClose={onClose}>
        {warning}
        <CopyText text={exporting.data} onDownload={() => exporting.mutate({ name: "youtube" })} />
      </Dialog>
    );
  }
  if (exporting.data?.skipped) {
    const { skipped, reasons } = exporting.data;
    return (
      <Dialog
        title={`The export lacks ${count(skipped, "analysis", "analyses")}`}
        onClose={onClose}
      >
        <Banner tone="caution">
          {reasons.map((reason, index) => (
            <p key={index}>{reason}</p>
          ))}
          {skipped > reasons.length && <p>And {skipped - reasons.length} more.</p>}
        </Banner>
        <p className="muted">The rest is in the file that was downloaded.</p>
      </Dialog>
    );
  }
  return (
    <Dialog wide title={title} onClose={onClose}>
      {warning}
      {!single && <p className="muted">Each format takes the finished analyses that it suits.</p>}
      {formats.isPending && <Loading />}
      {error && <Failure error={error} />}
      <ul className="formats bare-list">
        {offered?.map(({ name, title }) => {
          const [Icon, about] = ABOUT[name] ?? [File, ""];
          const busy = exporting.isPending && exporting.variables.name === name;
          const face = (
            <>
              {busy ? <LoaderCircle className="spinning" /> : <Icon />}
              <span>
                <b>{title}</b> <span className="muted small">{busy ? "Preparing…" : about}</span>
              </span>
            </>
          );
          return (
            <li key={name}>
              {single && name === "card" ? (
                <a href={address(name)} target="_blank">
                  {face}
                </a>
              ) : (
                <button
                  onClick={() =>
                    busy || exporting.mutate({ name, show: single && name === "youtube" })
                  }
                >
                  {face}
                </button>
              )}
            </li>
          );
        })}
      </ul>
      {kinds.includes("video") && (
        <label className="row muted">
          Chapters and subtitles list
          <select value={level} onChange={(event) => setLevel(event.target.value)}>
            <option value="high">steps</option>
            <option value="low">actions</option>
          </select>
        </label>
      )}
    </Dialog>
  );
}
