import type { ReactNode } from "react";
import { Dialog } from "./Dialog";
import { Failure } from "./states";

interface Props {
  what: string;
  remove: { mutate: () => void; isPending: boolean; error: Error | null };
  onClose: () => void;
  /** What will be lost. */
  children: ReactNode;
}

export function ConfirmDeletion({ what, remove, onClose, children }: Props) {
  return (
    <Dialog title={`Delete ${what}?`} onClose={onClose}>
      <p className="muted">{children}</p>
      {remove.error && <Failure error={remove.error} />}
      <div className="dialog-buttons">
        <button className="button" onClick={onClose}>
          Keep
        </button>
        <button
          className="button danger"
          disabled={remove.isPending}
          onClick={() => remove.mutate()}
        >
          Delete
        </button>
      </div>
    </Dialog>
  );
}
