import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { byId, queryClient } from "../api/queries";
import { ConfirmDeletion, IconButton } from "../ui";

/** A button that deletes a teaching, after asking. */
export function DeleteTeaching(props: { id: string; label: string; onDeleted?: () => void }) {
  const [asking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/teachings/{id}", byId(props.id))),
    onSuccess: () => props.onDeleted?.(),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["teachings"] }),
  });

  return (
    <>
      <IconButton icon={Trash2} label={props.label} data-once onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDeletion what="this teaching" remove={remove} onClose={() => setAsking(false)}>
          What it learned goes for good. The videos that it labelled keep their trees, until you
          refine them.
        </ConfirmDeletion>
      )}
    </>
  );
}
