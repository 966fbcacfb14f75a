import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Rows3 } from "lucide-react";
import { useState } from "react";
import { Link, useSearch } from "wouter";
import { api, unwrap } from "../api/client";
import { download } from "../api/download";
import { count, formatClock, formatSpan } from "../hierarchy/format";
import { Dialog, Empty, Failure, Loading, useTitle, Warnings } from "../ui";
import { Differences } from "./Differences";
import { Flow } from "./Flow";
import { hueOf, type Play, type Recording } from "./steps";
import "./compare.css";

const percent = (share: number) => `${100 * share}%`;

function Timelines({ recordings, onPlay }: { recordings: Recording[]; onPlay: Play }) {
  const longest = Math.max(...recordings.map(({ length }) => length));
  return (
    <section className="timelines card padded stack" aria-label="Timelines">
      {recordings.map((recording) => (
        <div key={recording.analysis_id} role="group" aria-label={recording.title}>
          <div className="row small">
            <Link className="one-line" href={`/analyses/${recording.analysis_id}`}>
              {recording.title}
            </Link>
            <time className="muted">{formatClock(recording.length)}</time>
          </div>
          <div className="track" style={{ width: percent(recording.length / longest) }}>
            {recording.timeline.map((stretch) => {
              const { concept_id, start, end, step, caption } = stretch;
              const label = `${caption}, ${formatSpan(stretch, "second")}`;
              return (
                <button
                  key={concept_id}
                  className={step === null ? undefined : "tinted"}
                  title={label}
                  style={{
                    ...hueOf(step ?? 0),
                    left: percent(start / recording.length),
                    width: percent((end - start) / recording.length),
                  }}
                  onClick={() => onPlay(recording, stretch)}
                >
                  {step !== null && <b>{step + 1}</b>} {caption}
                </button>
              );
            })}
          </div>
        </div>
      ))}
    </section>
  );
}

function Cell({ recording, step, onPlay }: { recording: Recording; step: number; onPlay: Play }) {
  const { order, duration, times, skipped, not_found, out_of_order } = recording.steps[step]!;
  if (skipped) return <td className="skipped">Skipped</td>;
  if (!times) return <td className="muted">{not_found ? "Not found" : "–"}</td>;
  const first = recording.timeline.find((stretch) => stretch.step === step)!;
  return (
    <td className={out_of_order ? "out-of-order" : undefined}>
      <button onClick={() => onPlay(recording, first)}>
        <span className="muted">#{order}</span> <time>{formatClock(Math.round(duration))}</time>
        {times > 1 && <small>{times} times</small>}
        {out_of_order && <small>Out of order</small>}
      </button>
    </td>
  );
}

/** Recordings of one task, one above another. */
export function ComparePage() {
  useTitle("Compare");
  const search = useSearch();
  const id = new URLSearchParams(search).getAll("id");
  const { data, error, refetch } = useQuery({
    queryKey: ["comparison", id],
    queryFn: () =>
      unwrap(api.GET("/api/v1/comparison", { params: { query: { id, partial: true } } })),
    enabled: id.length > 0,
  });
  const save = useMutation({
    mutationFn: () => download(`/api/v1/comparison/export?${search}&partial=true`),
  });
  const [playing, setPlaying] = useState<Parameters<Play>>();
  const play: Play = (...moment) => setPlaying(moment);

  if (!id.length) {
    return (
      <Empty icon={Rows3} title="Nothing to compare yet">
        Select some videos in <Link href="/">your library</Link>, and press Compare.
      </Empty>
    );
  }
  if (!data) return error ? <Failure error={error} retry={refetch} /> : <Loading />;
  const { steps, recordings, left_out, steps_left_out } = data;
  const deleted = left_out.filter(({ code }) => code === "not_found");
  const warnings = left_out
    .filter((video) => !deleted.includes(video))
    .map(({ message }) => ({ message }));
  if (deleted.length)
    warnings.push({
      message: `Left out: ${count(deleted.length, "video")} no longer in the library.`,
    });
  if (steps_left_out)
    warnings.push({
      message: `The table leaves out the ${count(steps_left_out, "step")} that the fewest recordings have. Compare fewer videos to see more.`,
    });
  if (!recordings.length) {
    return (
      <Empty icon={Rows3} title="None of these can be compared">
        {warnings.map(({ message }) => message).join(" ")} <Link href="/">Go to the library</Link>
      </Empty>
    );
  }
  return (
    <div className="narrow-page">
      <div className="row wrap">
        <div className="page-heading grow">
          <h1>Compare</h1>
          <p className="muted">
            A step has one number and colour in every recording. Click one to play it. “Not found”
            is often a step that was done, and went unnoticed or has another name.
          </p>
        </div>
        <button className="button" onClick={() => save.mutate()}>
          <Download /> Export CSV
        </button>
      </div>
      {save.error && <Failure error={save.error} />}
      <Warnings warnings={warnings} />
      {recordings.length > 1 && steps.length > 0 && (
        <Flow steps={steps} recordings={recordings} onPlay={play} />
      )}
      <Timelines recordings={recordings} onPlay={play} />
      <Differences recordings={recordings} onPlay={play} />
      {steps.length ? (
        <div className="comparison card" role="region" aria-label="Steps" tabIndex={0}>
          <table>
            <caption className="muted small">
              Steps in their usual order. Each cell has the step's place in that recording, and its
              duration.
            </caption>
            <thead>
              <tr>
                <th scope="col">Recording</th>
                {steps.map((name, step) => (
                  <th key={step} scope="col" className="tinted" style={hueOf(step)} title={name}>
                    <span className="number">{step + 1}</span>
                    <span className="two-lines">{name}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {recordings.map((recording) => (
                <tr key={recording.analysis_id}>
                  <th scope="row">
                    <span className="two-lines">{recording.title}</span>
                  </th>
                  {steps.map((_, step) => (
                    <Cell key={step} recording={recording} step={step} onPlay={play} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <Empty icon={Rows3} title="No step has a name yet">
          Name the steps of one recording, select it in the library, and press “Label the others
          like these”.
        </Empty>
      )}
      {playing && <Moment moment={playing} onClose={() => setPlaying(undefined)} />}
    </div>
  );
}

function Moment({ moment, onClose }: { moment: Parameters<Play>; onClose: () => void }) {
  const [{ analysis_id, title }, { concept_id, caption, start, end }] = moment;
  const [unplayable, setUnplayable] = useState(false);
  const params = new URLSearchParams({ concept: concept_id, t: String(start) });
  return (
    <Dialog wide title={caption} onClose={onClose}>
      {unplayable ? (
        <Failure error={{ message: "This browser cannot play the video just now." }} />
      ) : (
        <video
          className="moment"
          src={`/api/v1/analyses/${analysis_id}/media#t=${start},${end}`}
          aria-label={title}
          autoPlay
          controls
          playsInline
          onError={() => setUnplayable(true)}
        />
      )}
      <Link href={`/analyses/${analysis_id}?${params}`}>Open {title} here</Link>
    </Dialog>
  );
}
