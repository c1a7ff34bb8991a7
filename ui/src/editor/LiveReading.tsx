import { type ReactNode, useEffect } from "react";
import { commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { useNames } from "../reading/names";
import { Reading } from "../reading/Reading";
import { unreadRanges, withSentence } from "../reading/text";
import { hasModel, unreadOf } from "../reading/views";
import { correct, modelReading, readWithModel } from "../reading/words";
import { useSettled } from "../shell/settled";
import { useStore } from "../shell/store";
import type { Manuscript } from "./manuscript";
import { markUnread } from "./unread";

/** The constitution's reading as it is typed. */
export function LiveReading({ manuscript }: { manuscript: Manuscript }): ReactNode {
  const { id, overview, go } = useCampaign();
  const typed = useStore(manuscript.words);
  const text = useSettled(typed);
  const { data, error } = useFiles(["reading", text], async (id) => ({
    text,
    view: await commands.previewReading(id, text),
  }));
  const { since, trouble } = useStore(modelReading(id));
  const withModel = hasModel(overview.campaign.settings);
  useEffect(() => {
    if (data?.text !== typed || typed !== manuscript.text) return;
    manuscript.view.dispatch({ effects: markUnread.of(withModel ? [] : unreadRanges(typed, data.view.sentences)) });
  }, [manuscript, data, typed, withModel]);
  return (
    <Reading
      view={data?.view}
      trouble={error ?? (withModel && data && unreadOf(data.view).length > 0 ? trouble : null)}
      names={useNames()}
      hasModel={withModel}
      since={since}
      readWithModel={() => readWithModel(id)}
      connectModel={() => go({ tab: "settings", topic: "brain" })}
      correct={(sentence, items) => correct(id, null, sentence, items)}
      preview={(text) => commands.previewReading(id, text)}
      onPick={(sentence) => manuscript.replace(withSentence(manuscript.text, sentence))}
    />
  );
}
