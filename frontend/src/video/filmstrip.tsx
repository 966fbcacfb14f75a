import { useEffect, useState, type CSSProperties } from "react";
import type { Viewport } from "../hierarchy/timeline/layout";

const COLUMNS = 10;
const MOST_TILES = 120;
const STRIP_HEIGHT = 44;
const PREVIEW = { width: 168, height: 120 };
const SETTLE_MS = 180;

/** Evenly spaced frames of a video, as one picture. */
export interface Sprite {
  url: string;
  tiles: number;
  length: number;
  aspect: number;
}

/** A video's sprite, once it has loaded. Without one, the timeline simply has no pictures. */
export function useSprite(id: string, length: number | undefined) {
  const [sprite, setSprite] = useState<Sprite>();
  useEffect(() => {
    if (!length) return;
    const rows = Math.min(Math.max(Math.ceil(length / COLUMNS), 2), MOST_TILES / COLUMNS);
    const tiles = rows * COLUMNS;
    const url = `/api/v1/analyses/${id}/filmstrip?tiles=${tiles}`;
    const image = new Image();
    image.onload = () => {
      const aspect = image.naturalWidth / COLUMNS / (image.naturalHeight / rows);
      setSprite({ url, tiles, length, aspect });
    };
    image.src = url;
    return () => {
      image.onload = null;
    };
  }, [id, length]);
  return sprite;
}

function tileAt({ url, tiles, length }: Sprite, second: number): CSSProperties {
  const index = Math.min(Math.floor((second / length) * tiles), tiles - 1);
  const rows = tiles / COLUMNS;
  const x = (index % COLUMNS) / (COLUMNS - 1);
  const y = Math.floor(index / COLUMNS) / (rows - 1);
  return { background: `url("${url}") ${x * 100}% ${y * 100}% / ${COLUMNS * 100}% ${rows * 100}%` };
}

export function Filmstrip({
  sprite,
  viewport,
}: {
  sprite: Sprite | undefined;
  viewport: Viewport;
}) {
  const tiles = [];
  if (sprite && viewport.scale) {
    const width = Math.max(Math.round(STRIP_HEIGHT * sprite.aspect), 16);
    const seconds = width / viewport.scale;
    for (
      let index = Math.floor(viewport.start / seconds);
      index * seconds < viewport.end;
      index++
    ) {
      const style = { left: index * width, width, ...tileAt(sprite, (index + 0.5) * seconds) };
      tiles.push(<i key={index} style={style} />);
    }
  }
  return (
    <div className="filmstrip" style={{ height: STRIP_HEIGHT }}>
      {tiles}
    </div>
  );
}

/** The nearest tile at once, and the very frame where the pointer rests. */
export function Preview({ id, sprite, second }: { id: string; sprite: Sprite; second: number }) {
  const at = Math.floor(second * 2) / 2;
  const [rested, setRested] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setRested(at), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [at]);
  const width = Math.min(PREVIEW.width, PREVIEW.height * sprite.aspect);
  return (
    <div
      className="frame-preview"
      style={{ width, height: width / sprite.aspect, ...tileAt(sprite, second) }}
    >
      {rested === at && <img key={at} alt="" src={`/api/v1/analyses/${id}/thumbnail?at=${at}`} />}
    </div>
  );
}
