import { Ellipsis, type LucideIcon } from "lucide-react";
import { useEffect, useRef, useState, type KeyboardEvent } from "react";
import { IconButton } from "./IconButton";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  run: () => void;
  disabled?: boolean;
}

/** A "more" button and its commands. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const enabled = () => [...(list.current?.querySelectorAll<HTMLElement>(":enabled") ?? [])];
  useEffect(() => {
    if (open) enabled()[0]?.focus();
  }, [open]);

  function close() {
    button.current?.focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const all = enabled();
    if (step) all.at((all.indexOf(event.target as HTMLElement) + step) % all.length)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div
      className="menu"
      onBlur={(event) => event.currentTarget.contains(event.relatedTarget) || setOpen(false)}
      // Safari does not focus a clicked button, and the blur would close the menu before the click.
      onMouseDown={(event) => event.preventDefault()}
    >
      <IconButton
        ref={button}
        icon={Ellipsis}
        label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && (
        <div ref={list} className="card" role="menu" aria-label={label} onKeyDown={onKeyDown}>
          {items.map((item) => (
            <button
              key={item.label}
              className="row"
              role="menuitem"
              tabIndex={-1}
              disabled={item.disabled}
              onClick={() => {
                close();
                item.run();
              }}
            >
              <item.icon /> {item.label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
