import { useMutation } from "@tanstack/react-query";
import { CornerDownLeft, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type DirectiveView } from "../bindings";
import { useCampaign } from "../campaign/context";
import { operationName } from "../ledger/lanes";
import { IconButton } from "../parts/Button";
import { Meter, Note, Section } from "../parts/layout";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";

const MET_SHOWN = 2;

function Standing({ view: { directive, progress, conflict, operations } }: { view: DirectiveView }): ReactNode {
  const { id, ledger } = useCampaign();
  const serving = ledger.ledger.active_operations.filter((it) => operations.includes(it.operation_id));
  return (
    <li className="stack tight">
      <div className="row">
        <p className="grow">{directive.text}</p>
        <IconButton label="Withdraw" icon={X} onClick={() => attempt(commands.withdraw(id, directive.id))} />
      </div>
      {progress && progress.of > 1 && <Meter progress={progress} />}
      <p className="muted small">
        {serving.length > 0 ? `Served by ${serving.map(operationName).join("; ")}` : "No operation serves it yet."}
      </p>
      {conflict && <Note tone="warn">Against the constitution: {conflict}</Note>}
    </li>
  );
}

export function Directives(): ReactNode {
  const { id, overview } = useCampaign();
  const [text, setText] = useState("");
  const direct = useMutation({ mutationFn: () => commands.direct(id, text), onSuccess: () => setText("") });
  const having = (status: string): DirectiveView[] =>
    overview.directives.filter((it) => it.directive.status === status);
  return (
    <Section title="Directives">
      <ul className="stack scroll">
        {having("standing").map((view) => (
          <Standing key={view.directive.id} view={view} />
        ))}
        {having("met")
          .slice(-MET_SHOWN)
          .map(({ directive }) => (
            <li key={directive.id} className="row muted">
              <p className="grow">{directive.text}</p>
              <span className="good small">Met</span>
            </li>
          ))}
      </ul>
      <form
        className="directive"
        onSubmit={(event) => {
          event.preventDefault();
          direct.mutate();
        }}
      >
        <input
          className="input"
          aria-label="Directive"
          placeholder="Give one, such as “Conquer Japan”"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <IconButton type="submit" label="Give the directive" icon={CornerDownLeft} disabled={!text.trim()} />
      </form>
      <TroubleNote trouble={direct.error} />
    </Section>
  );
}
