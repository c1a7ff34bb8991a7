import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { rereadFiles, useFiles } from "../campaign/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { refresh } from "../shell/client";

type Props = { asksAtOnce?: boolean; onTrusted?: () => void };

/** Nothing, unless the campaign's file names a model's address that was not chosen on this computer. */
export function Trust({ asksAtOnce = false, onTrusted }: Props): ReactNode {
  const { id } = useCampaign();
  const { data: untrusted = [] } = useFiles(["untrusted"], commands.untrustedModels);
  const [asking, setAsking] = useState(asksAtOnce);
  const trust = useMutation({
    mutationFn: () => Promise.all(untrusted.map(({ model }) => commands.trustModel(model))),
    onSuccess: () => Promise.all([rereadFiles(id), refresh("key")]).then(() => onTrusted?.()),
  });
  if (untrusted.length === 0) return null;
  const close = (): void => setAsking(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>Trust the address…</Button>
      {asking && (
        <Dialog title="Trust this address?" onClose={close}>
          <Form submit="Trust it" action={trust} beside={<Button onClick={close}>Not now</Button>}>
            {untrusted.map(({ warning }) => (
              <p key={warning}>{warning}</p>
            ))}
            <p className="muted">Trust it only if you know who runs it. Regent will not ask again on this computer.</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
