import { useEffect, useState } from "react";

/** Whether a picture is taller than it is wide, once it has loaded. */
export function useIsUpright(address: string | null) {
  const [upright, setUpright] = useState(false);
  useEffect(() => {
    if (!address) return;
    const image = new Image();
    image.onload = () => setUpright(image.naturalHeight > image.naturalWidth);
    image.src = address;
    return () => {
      image.onload = null;
    };
  }, [address]);
  return upright;
}
