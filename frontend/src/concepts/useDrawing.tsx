import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useIsPhone } from "../shell/useWideWindow";
import { Failure, Loading } from "../ui";
import { ConceptMap, type Picture } from "./ConceptMap";
import { useOffset } from "./parts";
import { useWidth } from "./useWidth";

interface Source<Data> {
  queryKey: unknown[];
  /** The pixels that a node of the lowest row needs, and how many of them a phone is given. */
  node: number;
  onAPhone: number;
  load: (part: { width: number; offset: number }) => Promise<Data>;
  pictureOf: (data: Data) => Picture;
}

/** As much of a map as fits the page. */
export function useDrawing<Data>({ queryKey, node, onAPhone, load, pictureOf }: Source<Data>) {
  const [ref, pixels] = useWidth();
  const fitting = Math.min(Math.max(Math.floor(pixels / node), 2), 40);
  const part = { width: useIsPhone() ? onAPhone : fitting, offset: useOffset() };
  const { data, error, refetch } = useQuery({
    queryKey: [...queryKey, part],
    queryFn: () => load(part),
    enabled: pixels > 0,
    placeholderData: keepPreviousData,
  });
  const picture = useMemo(() => data && pictureOf(data), [data, pictureOf]);
  const drawing = (
    <div ref={ref}>
      {error && <Failure error={error} retry={refetch} />}
      {!picture && !error && <Loading />}
      {!!picture && picture.nodes.length > 0 && <ConceptMap picture={picture} width={pixels} />}
    </div>
  );
  return { data, drawing, width: part.width };
}
