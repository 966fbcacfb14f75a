import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { byId } from "../api/queries";
import type { Editor } from "../hierarchy/editor";
import { Banner, Dialog, Failure, Loading } from "../ui";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const useRevisions = (id: string, revision: number) =>
  useQuery({
    queryKey: ["revisions", id, revision],
    queryFn: () => unwrap(api.GET("/api/v1/analyses/{id}/revisions", byId(id))),
    gcTime: 0,
  });

/** Every saved tree, with what it changed. Restoring one adds another. */
export function RevisionsDialog(props: { id: string; editor: Editor; onClose: () => void }) {
  const { id, editor, onClose } = props;
  const { data, error } = useRevisions(id, editor.saved.revision);
  const first = { revision: 0, summary: "The model's first answer", created_at: null };

  return (
    <Dialog title="Versions" onClose={onClose}>
      {error && <Failure error={error} />}
      {!data && !error && <Loading />}
      <ol className="versions bare-list stack">
        {data &&
          [...data.items, first].map(({ revision, summary, created_at }, index) => (
            <li key={revision} className="row">
              <span className="grow">
                {summary}
                {created_at && (
                  <time className="muted small">
                    Version {revision}, {WHEN.format(new Date(created_at))}
                  </time>
                )}
              </span>
              <button
                className="button"
                disabled={index === 0}
                onClick={() => {
                  editor.restore(revision);
                  onClose();
                }}
              >
                {index === 0 ? "Latest" : "Restore"}
              </button>
            </li>
          ))}
      </ol>
    </Dialog>
  );
}

/** Says why the edits on show are not saved, and offers the ways out. */
export function SaveTrouble({ editor }: { editor: Editor }) {
  const { status, error } = editor.state;
  if (status === "failed") {
    return (
      <div className="save-trouble">
        <Failure
          error={{ message: `Your edits are not saved. ${error?.message}` }}
          retry={editor.flush}
        />
      </div>
    );
  }
  if (status !== "conflict") return null;
  return (
    <div className="save-trouble">
      <Banner
        tone="danger"
        actions={
          <>
            <button className="button" onClick={() => void editor.resolve("mine")}>
              Keep mine
            </button>
            <button className="button" onClick={() => void editor.resolve("theirs")}>
              Use the other
            </button>
          </>
        }
      >
        This tree was changed somewhere else, so your edits are not saved yet. Whichever you choose,
        Undo brings back the other.
      </Banner>
    </div>
  );
}
