import { BookOpenText, ListPlus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Reader, ReadingItem, ReadingView, Trouble } from "../bindings";
import { Button, IconButton } from "../parts/Button";
import { Elapsed, SlowModel } from "../parts/clock";
import { Note, Section } from "../parts/layout";
import { TroubleNote } from "../parts/TroubleNote";
import { counted } from "../shell/words";
import { CorrectionDialog } from "./CorrectionDialog";
import type { Names } from "./names";
import { SentenceItems } from "./SentenceItems";
import { SentencePicker } from "./SentencePicker";
import { unreadOf } from "./views";

const READERS: Partial<Record<Reader, string>> = { model: "Read by the model", ruler: "Your reading" };

type Props = {
  view: ReadingView | undefined;
  trouble: Trouble | null | undefined;
  names: Names;
  hasModel: boolean;
  /** When the model began to read, while it does. */
  since: number | undefined;
  readWithModel: () => void;
  connectModel: () => void;
  correct: (sentence: string, items: ReadingItem[]) => Promise<unknown>;
  preview: (text: string) => Promise<ReadingView>;
  /** Absent where the text cannot be changed. */
  onPick?: (sentence: string) => void;
};

function Unread({ count, hasModel, since, readWithModel, connectModel }: Props & { count: number }): ReactNode {
  if (since !== undefined) {
    return (
      <>
        <Note>
          The model is reading… <Elapsed since={since} />
        </Note>
        <SlowModel since={since} actions={<Button onClick={connectModel}>Model settings</Button>} />
      </>
    );
  }
  if (count === 0) return null;
  const read = (
    <Button icon={BookOpenText} onClick={readWithModel}>
      Read with the model
    </Button>
  );
  return hasModel ? (
    <Note actions={read}>{counted(count, "sentence")} not read yet.</Note>
  ) : (
    <Note tone="warn" actions={<Button onClick={connectModel}>Connect a model</Button>}>
      The built-in planner will not follow {counted(count, "sentence")}. Pick sentences that it knows, or connect a
      model, which reads any wording.
    </Note>
  );
}

/** A constitution sentence by sentence, with what each was taken to mean. */
export function Reading(props: Props): ReactNode {
  const { view, trouble, names, hasModel, since, correct, preview, onPick } = props;
  const [correcting, setCorrecting] = useState<string>();
  const [picking, setPicking] = useState(false);
  const sentences = view?.sentences.filter(({ text, items }) => text || items.length > 0) ?? [];
  const waiting = since !== undefined;
  const beside = (
    <IconButton
      label="Add a goal or red line beside the text"
      icon={Plus}
      disabled={waiting}
      onClick={() => setCorrecting("")}
    />
  );
  return (
    <div className="reading">
      <Section title="How it is read" aside={beside}>
        <TroubleNote trouble={trouble} />
        <Unread {...props} count={view ? unreadOf(view).length : 0} />
        {onPick && (
          <Button icon={ListPlus} onClick={() => setPicking(true)}>
            Pick a sentence
          </Button>
        )}
        <ol>
          {sentences.map((sentence, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: the text is being typed, so only its place names it
            <li key={place} className="row">
              <div className="stack tight grow">
                <p className={sentence.text ? "sentence" : "muted"}>{sentence.text || "Beside the text"}</p>
                <SentenceItems sentence={sentence} hasModel={hasModel} />
                {READERS[sentence.reader] && <p className="muted small">{READERS[sentence.reader]}</p>}
              </div>
              <IconButton
                label={`Correct: ${sentence.text || "Beside the text"}`}
                icon={Pencil}
                disabled={waiting}
                onClick={() => setCorrecting(sentence.text)}
              />
            </li>
          ))}
        </ol>
      </Section>
      {correcting !== undefined && (
        <CorrectionDialog
          sentence={correcting}
          items={sentences.find(({ text }) => text === correcting)?.items ?? []}
          names={names}
          save={correct}
          onClose={() => setCorrecting(undefined)}
        />
      )}
      {picking && onPick && (
        <SentencePicker names={names} preview={preview} onPick={onPick} onClose={() => setPicking(false)} />
      )}
    </div>
  );
}
