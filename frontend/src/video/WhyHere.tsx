import { useQuery } from "@tanstack/react-query";
import { ImageOff } from "lucide-react";
import { useEffect, useRef, type MouseEvent } from "react";
import { api, ApiError, unwrap } from "../api/client";
import { byId } from "../api/queries";
import { formatClock } from "../hierarchy/format";
import { usePosition, type Playhead } from "../hierarchy/playhead";
import { locate, type Span, type Tree } from "../hierarchy/tree";
import { hueOf } from "../hierarchy/views";
import { Empty, Failure, Loading } from "../ui";

const SIDE = 1000;
// A box smaller than this share of the side would only blot the picture.
const SMALLEST = 1 / 200;

/** Similarity is the opacity of one ink, so that the picture suits both themes. */
function Matrix({ values }: { values: number[][] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const image = new ImageData(values.length, values.length);
    // Squared, so that only what is much alike is dark.
    values
      .flat()
      .forEach((value, index) => image.data.set([20, 26, 23, value ** 2 / 290], 4 * index));
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [values]);
  return <canvas ref={canvas} width={values.length} height={values.length} />;
}

function Cross({ playhead, length }: { playhead: Playhead; length: number }) {
  const at = (usePosition(playhead) / length) * SIDE;
  return <path className="cross" d={`M${at} 0V${SIDE}M0 ${at}H${SIDE}`} />;
}

interface Props {
  id: string;
  concepts: Tree;
  length: number;
  playhead: Playhead;
  selected: string | null;
  onSeek: (position: number) => void;
}

/** The boundaries, drawn over how alike each two moments of the video look. */
export function WhyHere({ id, concepts, length, playhead, selected, onSeek }: Props) {
  const { data, error, refetch } = useQuery({
    queryKey: ["similarity", id],
    queryFn: () => unwrap(api.GET("/api/v1/analyses/{id}/similarity", byId(id))),
    staleTime: Infinity,
  });
  if (error instanceof ApiError && error.code === "no_frames") {
    return (
      <Empty icon={ImageOff} title="There are no frames to compare">
        {error.message}
      </Empty>
    );
  }
  if (!data)
    return (
      <div className="padded">
        {error ? <Failure error={error} retry={refetch} /> : <Loading />}
      </div>
    );

  const visible = ({ start, end }: Span) => end - start > length * SMALLEST;
  const box = ({ start, end }: Span) => {
    const [at, side] = [(start / length) * SIDE, ((end - start) / length) * SIDE];
    return { x: at, y: at, width: side, height: side };
  };
  const chosen = locate(concepts, selected)?.concept;

  function onClick(event: MouseEvent) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    onSeek(((event.clientX - left) / width) * length);
  }

  return (
    <figure className="why panel-scroll" tabIndex={0}>
      <div
        className="why-picture"
        role="img"
        aria-label="The video's self-similarity, with a box around each step"
        onClick={onClick}
      >
        <Matrix values={data.values} />
        <svg viewBox={`0 0 ${SIDE} ${SIDE}`}>
          {concepts.map(
            (step, high) =>
              visible(step) && (
                <g key={step.id} className="tinted" style={hueOf(high)}>
                  {step.children.filter(visible).map((action) => (
                    <rect key={action.id} className="low" {...box(action)} />
                  ))}
                  <rect {...box(step)} />
                  {box(step).width > 36 && (
                    <text x={box(step).x + 9} y={box(step).y + box(step).height - 10}>
                      {high + 1}
                    </text>
                  )}
                </g>
              ),
          )}
          {chosen && <rect className="chosen" {...box(chosen)} />}
          <Cross playhead={playhead} length={length} />
        </svg>
      </div>
      <div className="row why-axis muted small">
        <time>0:00</time>
        <span className="row">
          Unlike <i /> Alike
        </span>
        <time>{formatClock(length)}</time>
      </div>
      <figcaption className="muted">
        Each point compares two moments, one across and one down. A stretch that looks alike makes a
        square on the diagonal, and a good boundary falls where two squares meet. Thick boxes are
        steps, and thin ones actions.
      </figcaption>
    </figure>
  );
}
