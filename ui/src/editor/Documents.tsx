import "./editor.css";
import { redo, undo } from "@codemirror/commands";
import { FileText, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Document } from "../bindings";
import { useCampaign } from "../campaign/context";
import { Button, IconButton } from "../parts/Button";
import { Segments } from "../parts/fields";
import { Note, Scroller, Section } from "../parts/layout";
import { Menu } from "../parts/Menu";
import { TroubleNote } from "../parts/TroubleNote";
import { useCatalogue } from "../shell/app";
import { useStore } from "../shell/store";
import type { Autosave, Saving } from "./autosave";
import { History } from "./History";
import { LiveReading } from "./LiveReading";
import { manuscriptOf } from "./manuscript";

const DOCUMENTS = [
  ["constitution", "Constitution"],
  ["handbook", "Crisis handbook"],
] as const;

function Unsaved({ autosave, saving }: { autosave: Autosave; saving: Saving }): ReactNode {
  if (typeof saving === "string") return null;
  if (saving.remedy.kind !== "reload") return <TroubleNote trouble={saving} retry={autosave.sync} />;
  const actions = (
    <>
      <Button onClick={() => autosave.settle("theirs")}>Load that version</Button>
      <Button onClick={() => autosave.settle("mine")}>Overwrite it with mine</Button>
    </>
  );
  return (
    <Note tone="warn" actions={actions}>
      {saving.message}
    </Note>
  );
}

export function Documents(): ReactNode {
  const { id } = useCampaign();
  const { starters, handbook } = useCatalogue();
  const [document, setDocument] = useState<Document>("constitution");
  const manuscript = manuscriptOf(id, document);
  const saving = useStore(manuscript.autosave);
  const sheet = useRef<HTMLDivElement>(null);
  useEffect(() => {
    sheet.current?.replaceChildren(manuscript.view.dom);
    const { sync } = manuscript.autosave;
    sync();
    window.addEventListener("focus", sync);
    return () => window.removeEventListener("focus", sync);
  }, [manuscript]);

  const templates = document === "constitution" ? starters : [{ title: "Regent’s own handbook", text: handbook }];
  return (
    <div className="panes documents">
      <div className="desk">
        <div className="row tools">
          <Segments label="Document" value={document} onChange={setDocument} options={DOCUMENTS} />
          <p className="muted small grow" role="status">
            {saving === "saved" ? "Saved" : saving === "typing" ? "Saving…" : "Not saved"}
          </p>
          <IconButton label="Undo" icon={Undo2} onClick={() => undo(manuscript.view)} />
          <IconButton label="Redo" icon={Redo2} onClick={() => redo(manuscript.view)} />
          <Menu
            items={templates.map(({ title, text }) => ({
              text: title,
              icon: FileText,
              choose: () => manuscript.replace(text),
            }))}
          >
            <Button icon={FileText}>Templates</Button>
          </Menu>
        </div>
        <Unsaved autosave={manuscript.autosave} saving={saving} />
        <div ref={sheet} className="sheet" />
      </div>
      <Scroller label="About this document" className="pane stack loose">
        {document === "constitution" ? (
          <>
            <LiveReading manuscript={manuscript} />
            <History onRestore={(text) => manuscript.replace(text)} />
          </>
        ) : (
          <Section title="The handbook">
            <p className="muted">
              Tactics and doctrines that a model reads every turn, after the constitution. The built-in planner does not
              read it.
            </p>
          </Section>
        )}
      </Scroller>
    </div>
  );
}
