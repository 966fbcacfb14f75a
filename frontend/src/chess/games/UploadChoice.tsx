import { useInfiniteQuery } from "@tanstack/react-query";
import { api, unwrap } from "../../api/client";
import { count } from "../../hierarchy/format";
import { Failure } from "../../ui";
import { change } from "./address";

/** Which uploads are merged. With none ticked, all are. */
export function UploadChoice({ chosen }: { chosen: string[] }) {
  const uploads = useInfiniteQuery({
    queryKey: ["analyses", "chess uploads"],
    queryFn: ({ pageParam: cursor }) =>
      unwrap(
        api.GET("/api/v1/analyses", {
          params: { query: { kind: "chess", status: "done", cursor } },
        }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor ?? undefined,
  });

  function toggle(id: string) {
    change({
      analysis: chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id],
    });
  }

  return (
    <details className="upload-choice">
      <summary className="muted">
        {chosen.length ? count(chosen.length, "chosen upload") : "All your uploads"}, with each game
        counted once
      </summary>
      <div className="card padded stack" role="group" aria-label="Uploads to merge">
        {uploads.error && <Failure error={uploads.error} retry={uploads.refetch} />}
        <p className="muted">Tick uploads to merge only those.</p>
        <div className="uploads">
          {uploads.data?.pages
            .flatMap((page) => page.items)
            .map(({ id, title, summary, created_at }) => (
              <label
                key={id}
                className="row"
                title={`Uploaded ${new Date(created_at).toLocaleString()}`}
              >
                <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
                <span className="one-line">{title}</span>
                <span className="muted small one-line">{summary}</span>
              </label>
            ))}
        </div>
        <div className="row">
          <button
            className="button"
            disabled={!chosen.length}
            onClick={() => change({ analysis: null })}
          >
            Use all uploads
          </button>
          {uploads.hasNextPage && (
            <button className="button" onClick={() => void uploads.fetchNextPage()}>
              Show older uploads
            </button>
          )}
        </div>
      </div>
    </details>
  );
}
