import { Clapperboard, type LucideIcon } from "lucide-react";
import { useState } from "react";

/**
 * A key frame, or an icon where there is none. The text beside it says what it shows. A tall frame
 * is never cropped to a wide box: a blur of it fills the sides.
 */
export function Picture(props: { src: string | null | undefined; icon?: LucideIcon }) {
  const { src, icon: Icon = Clapperboard } = props;
  const [broken, setBroken] = useState<string>();
  const [tall, setTall] = useState(false);
  const shown = src && src !== broken;
  return (
    <span className="picture" data-tall={tall}>
      {shown && tall && <img className="blur" src={src} alt="" />}
      {shown ? (
        <img
          src={src}
          alt=""
          loading="lazy"
          draggable={false}
          onLoad={({ currentTarget: it }) => setTall(it.naturalHeight > it.naturalWidth)}
          onError={() => setBroken(src)}
        />
      ) : (
        <Icon />
      )}
    </span>
  );
}
