import { useMutation, useQuery } from "@tanstack/react-query";
import { Copy, Download } from "lucide-react";
import { useRef, useState } from "react";
import { api, unwrap } from "../api/client";
import { download, fetchFile } from "../api/download";
import type { AnalysisEntry } from "../api/types";
import { count } from "../hierarchy/format";
import { Banner, Dialog, Failure, Loading } from "../ui";
import { useUnsaved } from "../video/useEditor";
import { FormatList } from "./FormatList";
import "./exports.css";

function addressOf(analyses: AnalysisEntry[] | "all", format: string, level: string) {
  const params = new URLSearchParams({ format, level });
  if (analyses !== "all") {
    if (analyses.length === 1) return `/api/v1/analyses/${analyses[0]!.id}/export?${params}`;
    analyses.forEach(({ id }) => params.append("id", id));
  }
  return `/api/v1/export?${params}`;
}

/** Where all the videos are of one sort, the card is called by that. */
function cardTitle(analyses: AnalysisEntry[] | "all") {
  const videos = analyses === "all" ? [] : analyses.filter(({ kind }) => kind === "video");
  const titles = new Set(
    videos.map(({ preview }) => (preview?.is_recipe ? "Recipe card" : "Guide")),
  );
  return titles.size === 1 ? [...titles][0] : undefined;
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
  const ids = analyses === "all" ? [] : analyses.map(({ id }) => id);
  const formats = useQuery({
    queryKey: ["formats", ids],
    queryFn: () => unwrap(api.GET("/api/v1/formats", { params: { query: { id: ids } } })),
    gcTime: 0,
  });
  const single = ids.length === 1;
  const suited = (kind: string) =>
    analyses === "all" ? analyses : analyses.filter((analysis) => analysis.kind === kind);
  const offered = formats.data?.items
    .filter((format) => format.analyses > 0)
    .map((it) => (it.name === "card" ? { ...it, title: cardTitle(analyses) ?? it.title } : it));

  /** Of a mixed selection, a format takes the analyses that it suits. */
  function address(name: string) {
    const [kind, other] = offered?.find((format) => format.name === name)?.kinds ?? [];
    return addressOf(kind && !other ? suited(kind) : analyses, name, level);
  }

  const unsaved = useUnsaved(analyses === "all" ? analyses : ids);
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
      {offered?.length === 0 && <p>Nothing has been analysed yet.</p>}
      <FormatList
        formats={offered ?? []}
        busy={
          offered?.find(({ name }) => exporting.isPending && exporting.variables.name === name)
            ?.name
        }
        pageOf={(name) => (single && name === "card" ? address(name) : undefined)}
        onChoose={(name) => exporting.mutate({ name, show: single && name === "youtube" })}
        level={
          <label className="row muted small">
            One for each
            <select value={level} onChange={(event) => setLevel(event.target.value)}>
              <option value="high">step</option>
              <option value="low">action</option>
            </select>
          </label>
        }
      />
    </Dialog>
  );
}
