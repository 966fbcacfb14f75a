import { useId, type KeyboardEvent, type ReactNode } from "react";

interface Props<Key extends string> {
  label: string;
  /** Each tab's key and title. */
  tabs: Record<Key, string>;
  current: Key;
  onChange: (key: Key) => void;
  /** The current tab's panel. */
  children: ReactNode;
}

export function Tabs<Key extends string>({ label, tabs, current, onChange, children }: Props<Key>) {
  const id = useId();
  const keys = Object.keys(tabs) as Key[];

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && keys.at((keys.indexOf(current) + step) % keys.length);
    if (!next) return;
    event.preventDefault();
    onChange(next);
    document.getElementById(id + next)?.focus();
  }

  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {keys.map((key) => (
          <button
            key={key}
            id={id + key}
            role="tab"
            aria-selected={key === current}
            aria-controls={id}
            tabIndex={key === current ? 0 : -1}
            onClick={() => onChange(key)}
          >
            {tabs[key]}
          </button>
        ))}
      </div>
      <div className="tab-panel" id={id} role="tabpanel" aria-labelledby={id + current}>
        {children}
      </div>
    </>
  );
}
