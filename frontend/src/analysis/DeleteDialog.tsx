import { useMutation } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { byId, refresh } from "../api/queries";
import { titleOf } from "../api/title";
import type { AnalysisEntry } from "../api/types";
import { ConfirmDeletion } from "../ui";

interface Props {
  analyses: AnalysisEntry[];
  onDeleted?: () => void;
  onClose: () => void;
}

export function DeleteDialog({ analyses, onDeleted, onClose }: Props) {
  const remove = useMutation({
    mutationFn: async () => {
      for (const { id } of analyses) {
        const call = api.DELETE("/api/v1/analyses/{id}", byId(id));
        // One that is already gone, after an earlier try or in another tab, is no failure.
        await unwrap(call).catch((error: { status?: number } & Error) => {
          if (error.status !== 404) throw error;
        });
      }
    },
    onSuccess: () => {
      onClose();
      onDeleted?.();
    },
    onSettled: () => void refresh(),
  });
  const what = analyses.length === 1 ? `“${titleOf(analyses[0]!)}”` : `${analyses.length} analyses`;

  return (
    <ConfirmDeletion {...{ what, remove, onClose }}>
      The uploaded copy, its tree and your edits go for good.
    </ConfirmDeletion>
  );
}
