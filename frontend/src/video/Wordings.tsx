import { Content, Item, Label, Portal, Root, Trigger } from "@radix-ui/react-dropdown-menu";
import { useQuery } from "@tanstack/react-query";
import { WandSparkles } from "lucide-react";
import { useState } from "react";
import { regenerated } from "../api/queries";
import type { Concept } from "../api/types";
import type { Editor } from "../hierarchy/editor";
import { reword } from "../hierarchy/edits";
import { IconButton } from "../ui";

interface Props {
  id: string;
  editor: Editor;
  concept: Concept;
}

/** The model's other wordings of a concept. Choosing one renames it. */
export function Wordings({ id, editor, concept }: Props) {
  const [open, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey: ["wordings", id, concept],
    queryFn: () => editor.flush().then(() => regenerated(id, concept.id)),
    enabled: open,
  });
  const note = error?.message ?? (data ? "The model has no other wording." : "Writing…");
  return (
    <Root modal={false} open={open} onOpenChange={setOpen}>
      <Trigger asChild>
        <IconButton icon={WandSparkles} label="Other wordings" />
      </Trigger>
      <Portal>
        <Content className="menu card" align="end" sideOffset={4} loop>
          {data?.captions.map((caption) => (
            <Item
              key={caption}
              className="row"
              onSelect={() => editor.apply(reword(editor.state.concepts, concept.id, caption))}
            >
              {caption}
            </Item>
          ))}
          {!data?.captions.length && <Label className="row muted">{note}</Label>}
        </Content>
      </Portal>
    </Root>
  );
}
