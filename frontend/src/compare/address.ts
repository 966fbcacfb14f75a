export const MOST_COMPARED = 100;

export const comparisonOf = (videos: readonly { id: string }[]) =>
  `/compare?${new URLSearchParams(videos.map(({ id }) => ["id", id]))}`;
