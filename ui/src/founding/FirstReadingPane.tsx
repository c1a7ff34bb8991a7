import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { commands, type FirstReading, type FirstWords, type ReadBy, type Settings } from "../bindings";
import { keySaved } from "../models/keys";
import { NO_NAMES } from "../reading/names";
import { Reading } from "../reading/Reading";
import { hasModel, unreadOf } from "../reading/views";
import { useSettled } from "../shell/settled";
import { kept, useStore } from "../shell/store";
import { Task } from "../shell/task";

export const UNREAD: FirstReading = {
  reading: { directive: null, sentences: [], conflict: null, conflict_with: null, ended: false, carried_from: null },
  calls: [],
};

export const firstModelReading = (): Task<void, void> => kept(null, "first reading", () => new Task<void, void>());

type Props = {
  words: FirstWords;
  settings: Settings;
  /** With what the model or the ruler has made of the words. */
  onRead: (reading: FirstReading) => void;
  onPick: ((sentence: string) => void) | undefined;
  connectModel: () => void;
};

/** The reading of a constitution that no campaign holds yet. */
export function FirstReadingPane({ words, settings, onRead, ...rest }: Props): ReactNode {
  const settled = { ...words, text: useSettled(words.text) };
  const { data, error } = useQuery({
    queryKey: ["first reading", settled],
    queryFn: () => commands.readFirst(settled, { kind: "forms" }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const view = data?.[1];
  const { since, trouble } = useStore(firstModelReading());
  const read = async (by: ReadBy): Promise<void> => onRead((await commands.readFirst(words, by))[0]);
  return (
    <Reading
      view={view}
      trouble={error ?? (hasModel(settings) && view && unreadOf(view).length > 0 ? trouble : null)}
      names={{ ...NO_NAMES, polities: words.nations }}
      hasModel={hasModel(settings)}
      since={since}
      readWithModel={() =>
        firstModelReading().run(undefined, () => keySaved().then(() => read({ kind: "model", settings })))
      }
      correct={(sentence, items) => read({ kind: "ruler", sentence, items })}
      preview={async (text) => (await commands.readFirst({ ...words, text, earlier: UNREAD }, { kind: "forms" }))[1]}
      {...rest}
    />
  );
}
