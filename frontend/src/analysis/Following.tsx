import { Download } from "lucide-react";
import { useEffect, useState, type ComponentProps } from "react";
import { refresh } from "../api/queries";
import { ExportDialog } from "../exports/ExportDialog";
import { FollowPage } from "../follow";
import { SaveTrouble } from "../video/Revisions";
import { useUnsaved } from "../video/useEditor";

/** The view for following, with whatever was corrected in the editor a moment ago. */
export function Following({ analysis, onEdit }: Omit<ComponentProps<typeof FollowPage>, "tools">) {
  const [exporting, setExporting] = useState(false);
  const [unsaved] = useUnsaved([analysis.id]);
  useEffect(() => {
    void (unsaved ? unsaved.flush() : refresh());
  }, [unsaved]);

  const tools = (
    <button className="button" onClick={() => setExporting(true)}>
      <Download /> Export
    </button>
  );
  return (
    <>
      {unsaved && <SaveTrouble editor={unsaved} />}
      <FollowPage {...{ analysis, onEdit, tools }} />
      {exporting && <ExportDialog analyses={[analysis]} onClose={() => setExporting(false)} />}
    </>
  );
}
