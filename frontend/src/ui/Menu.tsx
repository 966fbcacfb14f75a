import { Content, Item, Portal, Root, Trigger } from "@radix-ui/react-dropdown-menu";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { useRef } from "react";
import { IconButton } from "./IconButton";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  run: () => void;
  disabled?: boolean;
}

/** A "more" button and its commands. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  const button = useRef<HTMLButtonElement>(null);
  const chosen = useRef<MenuItem>(null);

  // A command runs once the menu has closed, so that a field that it opens keeps the focus.
  function onClosed(event: Event) {
    const item = chosen.current;
    if (!item) return;
    chosen.current = null;
    event.preventDefault();
    button.current?.focus();
    item.run();
  }

  return (
    <Root modal={false}>
      <Trigger asChild>
        <IconButton ref={button} icon={Ellipsis} label={label} />
      </Trigger>
      <Portal>
        <Content className="menu card" align="end" sideOffset={4} loop onCloseAutoFocus={onClosed}>
          {items.map((item) => (
            <Item
              key={item.label}
              className="row"
              disabled={item.disabled}
              onSelect={() => (chosen.current = item)}
            >
              <item.icon /> {item.label}
            </Item>
          ))}
        </Content>
      </Portal>
    </Root>
  );
}
