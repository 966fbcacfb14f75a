import { keepPreviousData, useInfiniteQuery, type QueryKey } from "@tanstack/react-query";
import { Failure, Loading } from "../ui";

/** A list that is read `limit` items at a time, and the footer that asks for more. */
export function usePages<Item>(
  queryKey: QueryKey,
  limit: number,
  read: (page: { limit: number; offset: number }) => Promise<{ items: Item[]; total: number }>,
) {
  const list = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam: offset }) => read({ limit, offset }),
    initialPageParam: 0,
    getNextPageParam: ({ total }, _, offset) => (offset + limit < total ? offset + limit : null),
    placeholderData: keepPreviousData,
  });
  const footer = list.error ? (
    <Failure error={list.error} retry={list.refetch} />
  ) : list.isPending ? (
    <Loading />
  ) : (
    list.hasNextPage && (
      <button
        className="button show-more"
        disabled={list.isFetchingNextPage}
        onClick={() => void list.fetchNextPage()}
      >
        Show more
      </button>
    )
  );
  const pages = list.data?.pages;
  return { items: pages?.flatMap(({ items }) => items) ?? [], total: pages?.[0]?.total, footer };
}
