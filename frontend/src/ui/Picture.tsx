import { Clapperboard, type LucideIcon } from "lucide-react";
import { useState } from "react";

/** A 16:9 key frame, or an icon where there is none. The text beside it says what it shows. */
export function Picture(props: { src: string | null | undefined; icon?: LucideIcon }) {
  const { src, icon: Icon = Clapperboard } = props;
  const [broken, setBroken] = useState<string>();
  return (
    <span className="picture">
      {src && src !== broken ? (
        <img src={src} alt="" loading="lazy" draggable={false} onError={() => setBroken(src)} />
      ) : (
        <Icon />
      )}
    </span>
  );
}
