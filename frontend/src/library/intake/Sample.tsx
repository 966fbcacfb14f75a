import { useMutation } from "@tanstack/react-query";
import { Failure } from "../../ui";
import pizza from "../pizza.webm";

async function fetchSample() {
  const response = await fetch(pizza);
  if (!response.ok) throw new Error("The sample could not be loaded. Reload the page.");
  return new File([await response.blob()], "Pepperoni pizza.webm", { type: "video/webm" });
}

/** For a newcomer with no video at hand. It is uploaded and analysed as any other file is. */
export function Sample({ onFile }: { onFile: (file: File) => void }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: fetchSample });
  return (
    <>
      <button
        className="chip"
        disabled={isPending}
        onClick={() => mutate(undefined, { onSuccess: (file) => onFile(file) })}
      >
        A narrated pizza
      </button>
      {error && <Failure error={error} />}
    </>
  );
}
