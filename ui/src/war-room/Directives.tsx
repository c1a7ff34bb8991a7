import { useMutation } from "@tanstack/react-query";
import { CornerDownLeft, Pencil, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { commands, type DirectiveView, type SentenceView } from "../bindings";
import { useCampaign } from "../campaign/context";
import { operationName } from "../ledger/lanes";
import { IconButton } from "../parts/Button";
import { Elapsed } from "../parts/clock";
import { Note, Section } from "../parts/layout";
import { Menu } from "../parts/Menu";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { CorrectionDialog } from "../reading/CorrectionDialog";
import { useNames } from "../reading/names";
import { guidanceLine, type Line, Lines, questionLine, unreadLine } from "../reading/SentenceItems";
import { goalsOf, hasModel, questionsOf, redLinesOf, unreadOf } from "../reading/views";
import { correct, modelReading, readWithModel } from "../reading/words";
import { useStore } from "../shell/store";
import { troubleWith } from "../shell/trouble";
import { Aims } from "./Aims";

const MET_SHOWN = 2;

function Correcting(props: { directive: number; sentence: SentenceView; onClose: () => void }): ReactNode {
  const { id } = useCampaign();
  return (
    <CorrectionDialog
      sentence={props.sentence.text}
      items={props.sentence.items}
      names={useNames()}
      save={(sentence, items) => correct(id, props.directive, sentence, items)}
      onClose={props.onClose}
    />
  );
}

function ReadNow(): ReactNode {
  const { id } = useCampaign();
  const { since, trouble } = useStore(modelReading(id));
  if (since !== undefined) {
    return (
      <p className="muted small" role="status">
        The model is reading… <Elapsed since={since} />
      </p>
    );
  }
  return (
    <>
      <button type="button" className="link small" onClick={() => readWithModel(id)}>
        Read with the model
      </button>
      <TroubleNote trouble={trouble} />
    </>
  );
}

function Standing({ view: { directive, reading, operations } }: { view: DirectiveView }): ReactNode {
  const { id, ledger, overview } = useCampaign();
  const [correcting, setCorrecting] = useState<SentenceView>();
  const withModel = hasModel(overview.campaign.settings);
  const serving = ledger.ledger.active_operations.filter((it) => operations.includes(it.operation_id));
  const [goals, unread, { sentences }] = [goalsOf(reading), unreadOf(reading), reading];
  const [sign, tone, words] = unreadLine(withModel);
  const lines = [
    ...unread.map(({ text }): Line => [sign, tone, sentences.length > 1 ? `“${text}” ${words}` : words]),
    ...questionsOf(reading).map(questionLine),
  ];
  const isGuidance = lines.length + goals.length + redLinesOf(reading).length === 0;
  const pencil = { label: `Correct: ${directive.text}`, icon: Pencil };
  return (
    <li className="stack tight">
      <div className="row">
        <p className="grow prose">{directive.text}</p>
        {sentences.length > 1 ? (
          <Menu items={sentences.map((it) => ({ text: it.text, icon: Pencil, choose: () => setCorrecting(it) }))}>
            <IconButton {...pencil} />
          </Menu>
        ) : (
          <IconButton {...pencil} onClick={() => setCorrecting(sentences[0])} />
        )}
        <IconButton label="Withdraw" icon={X} onClick={() => attempt(commands.withdraw(id, directive.id))} />
      </div>
      <Aims of={reading} under={directive.text} editable />
      <Lines lines={isGuidance ? [guidanceLine(withModel)] : lines} />
      {withModel && unread.length > 0 && <ReadNow />}
      {serving.length > 0 && <p className="muted small">Served by {serving.map(operationName).join("; ")}</p>}
      {serving.length === 0 && goals.length > 0 && <p className="muted small">No operation serves it yet.</p>}
      {reading.conflict && <Note tone="warn">Against the constitution: {reading.conflict}</Note>}
      {correcting && (
        <Correcting directive={directive.id} sentence={correcting} onClose={() => setCorrecting(undefined)} />
      )}
    </li>
  );
}

export function Directives(): ReactNode {
  const { id, overview } = useCampaign();
  const [text, setText] = useState("");
  const direct = useMutation({ mutationFn: (text: string) => commands.direct(id, text), onSuccess: () => setText("") });
  const having = (status: string): DirectiveView[] =>
    overview.directives.filter((it) => it.directive.status === status);
  return (
    <Section title="Directives">
      <ul className="stack scroll">
        {having("standing")
          .toReversed()
          .map((view) => (
            <Standing key={view.directive.id} view={view} />
          ))}
        {having("met")
          .slice(-MET_SHOWN)
          .map(({ directive, reading }) => (
            <li key={directive.id} className="stack tight">
              <div className="row muted">
                <p className="grow prose">{directive.text}</p>
                <span className="good small">Met</span>
              </div>
              <Aims of={reading} under={directive.text} editable />
            </li>
          ))}
      </ul>
      <form
        className="directive"
        onSubmit={(event) => {
          event.preventDefault();
          direct.mutate(text);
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
      <TroubleNote trouble={troubleWith(direct, text)} />
    </Section>
  );
}
