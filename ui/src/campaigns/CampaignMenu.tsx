import { useMutation } from "@tanstack/react-query";
import { BookOpen, CopyPlus, FolderOpen, Package, TextCursorInput, Trash2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { commands } from "../bindings";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { TextField } from "../parts/fields";
import { Menu } from "../parts/Menu";
import { attempt, attemptSave } from "../parts/Toast";
import { refresh } from "../shell/client";
import { useNavigation } from "../shell/navigation";

type Named = { id: string; name: string };

function RenameDialog({ id, name, onClose }: Named & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(name);
  const rename = useMutation({
    mutationFn: () => commands.rename(id, typed),
    onSuccess: () => refresh("campaigns").then(onClose),
  });
  return (
    <Dialog title="Rename the campaign" onClose={onClose}>
      <Form submit="Rename" action={rename}>
        <TextField label="Name" value={typed} onChange={setTyped} />
      </Form>
    </Dialog>
  );
}

export function CampaignMenu({ id, name, children }: Named & { children: ReactElement }): ReactNode {
  const { show, forget } = useNavigation();
  const [renaming, setRenaming] = useState(false);
  const another = async (): Promise<void> =>
    show({ name: "new", constitution: (await commands.document(id, "constitution")).text });
  const trash = async (): Promise<void> => {
    if (await commands.trashCampaign(id, name)) forget(id);
  };
  const items = [
    { text: "Rename…", icon: TextCursorInput, choose: () => setRenaming(true) },
    { text: "Start another from this constitution", icon: CopyPlus, choose: () => attempt(another()) },
    { text: "Export the chronicle…", icon: BookOpen, choose: () => attemptSave(commands.exportChronicle(id)) },
    { text: "Export the campaign…", icon: Package, choose: () => attemptSave(commands.exportCampaign(id)) },
    { text: "Show in the file manager", icon: FolderOpen, choose: () => attempt(commands.revealCampaign(id)) },
    { text: "Delete…", icon: Trash2, choose: () => attempt(trash()) },
  ];
  return (
    <>
      <Menu items={items}>{children}</Menu>
      {renaming && <RenameDialog id={id} name={name} onClose={() => setRenaming(false)} />}
    </>
  );
}
