import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Deed, ReadingView } from "../bindings";
import { Dialog } from "../parts/Dialog";
import { Form } from "../parts/Form";
import { Select, TextField } from "../parts/fields";
import { useForms } from "../shell/app";
import { refusal, troubleWith } from "../shell/trouble";
import type { Names } from "./names";
import { questionsOf, unreadOf } from "./views";

const OF_OUR_LAND: Deed[] = ["defend", "fortify"];
const OF_LAND: Deed[] = ["conquer", "never_attack", ...OF_OUR_LAND];

type Props = {
  names: Names;
  /** How a text would be read without a model. */
  preview: (text: string) => Promise<ReadingView>;
  onPick: (sentence: string) => void;
  onClose: () => void;
};

/** Writes a sentence in one of the forms that need no model. */
export function SentencePicker({ names, preview, onPick, onClose }: Props): ReactNode {
  const [forms] = useForms();
  const [deed, setDeed] = useState<Deed>("conquer");
  const [name, setName] = useState("");
  const form = forms.find((form) => form.deed === deed);
  const sentence = `${form?.words}${form?.takes_names ? ` ${name.trim() || "…"}` : ""}.`;
  const mapIsKnown = names.polities.length > 0;

  async function pick(sentence: string): Promise<void> {
    const reading = await preview(sentence);
    const [question] = questionsOf(reading);
    if (question) throw refusal(question);
    if (mapIsKnown && unreadOf(reading).length > 0) {
      const where = OF_OUR_LAND.includes(deed) ? "land of ours" : "a name on the map";
      throw refusal(`“${name.trim()}” is not ${where}. Choose one from the list.`);
    }
    onPick(sentence);
  }
  const picking = useMutation({ mutationFn: pick, onSuccess: onClose });
  return (
    <Dialog title="Pick a sentence" onClose={onClose}>
      <Form
        submit="Add the sentence"
        action={{ ...picking, mutate: () => picking.mutate(sentence), error: troubleWith(picking, sentence) }}
      >
        <div className="pair">
          <Select
            label="What to do"
            value={deed}
            onChange={setDeed}
            options={forms.map(({ deed, words, takes_names }) => [deed, takes_names ? `${words}…` : words])}
          />
          {form?.takes_names && (
            <TextField
              label={OF_LAND.includes(deed) ? "Nation or region" : "Nation"}
              hint={!mapIsKnown && "It is matched to the map at the first turn."}
              required
              suggestions={[...new Set([...names.polities, ...(OF_LAND.includes(deed) ? names.regions : [])])]}
              value={name}
              onChange={setName}
            />
          )}
        </div>
        <p className="prose reply">{sentence}</p>
      </Form>
    </Dialog>
  );
}
