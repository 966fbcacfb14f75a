import { useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { byId } from "../api/queries";
import type { Editor } from "../hierarchy/editor";
import { Banner, Dialog, Failure, Loading } from "../ui";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Every saved tree. Restoring one is an edit like any other. */
export function RevisionsDialog(props: { id: string; editor: Editor; onClose: () => void }) {
  const { id, editor, onClose } = props;
  const { data, error } = useQuery({
    queryKey: ["revisions", id],
    queryFn: () => unwrap(api.GET("/api/v1/analyses/{id}/revisions", byId(id))),
    gcTime: 0,
  });
  const restore = useMutation({
    mutationFn: (revision: number) =>
      unwrap(
        api.GET("/api/v1/analyses/{id}/concepts", {
          params: { path: { id }, query: { revision } },
        }),
      ),
    onSuccess: ({ concepts }) => {
      editor.apply(concepts);
      onClose();
    },
  });
  const failure = error ?? restore.error;

  return (
    <Dialog title="Earlier revisions" onClose={onClose}>
      {failure && <Failure error={failure} />}
      {!data && !error && <Loading />}
      {data?.items.length === 0 && <p className="muted">This is still the model's own answer.</p>}
      <ol className="bare-list stack">
        {data?.items.map(({ revision, created_at, reset }, index) => (
          <li key={revision} className="row">
            <span className="grow">
              {reset ? "Reset" : `Revision ${revision}`}{" "}
              <time className="muted small">{WHEN.format(new Date(created_at))}</time>
            </span>
            <button
              className="button"
              disabled={index === 0}
              onClick={() => restore.mutate(revision)}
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
      <Failure
        error={{ message: `Your edits are not saved. ${error?.message}` }}
        retry={editor.retry}
      />
    );
  }
  if (status !== "conflict") return null;
  return (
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
  );
}
