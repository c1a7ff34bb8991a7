import "./diplomacy.css";
import { MessagesSquare } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Chat, commands } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles } from "../campaign/queries";
import { Flag } from "../parts/Flag";
import { Empty, Scroller, Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { TroubleNote } from "../parts/TroubleNote";
import { capitalised, joined } from "../shell/words";
import { Compose } from "./Compose";
import { useLatest } from "./latest";
import { letterOf } from "./letter";
import { Promises } from "./Promises";

const titleOf = (chat: Chat): string => chat.with.join(", ");
const lastRound = (chat: Chat): number => chat.messages.at(-1)?.round ?? 0;

function Thread({ chat }: { chat: Chat }): ReactNode {
  const [shown, first, more] = useLatest(chat.messages, "messages");
  return (
    <div className="stack loose">
      <h2 className="title">{titleOf(chat)}</h2>
      {more}
      <ol className="stack">
        {shown.map(({ speaker, round, text }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the same words can be said twice in a round
          <li key={first + place} className={chat.with.includes(speaker) ? "card message" : "card message ours"}>
            <p className="muted small">{joined(speaker, round !== null && `Round ${round}`)}</p>
            <Markdown text={text} />
          </li>
        ))}
      </ol>
    </div>
  );
}

function Standing(): ReactNode {
  const { stances } = useCampaign().ledger.ledger;
  return (
    <div className="panes">
      <Scroller label="Stance list" className="pane">
        <Section title="Stances">
          {stances.length === 0 && <p className="muted">The Brain has taken none yet.</p>}
          {stances.toReversed().map(({ nation, stance, note }) => (
            <div key={nation} className="stack tight">
              <div className="row">
                <Flag nation={nation} />
                <h3 className="grow clip">{nation}</h3>
                <span className="tag">{capitalised(stance)}</span>
              </div>
              <p className="muted">{note}</p>
            </div>
          ))}
        </Section>
      </Scroller>
      <Scroller label="Promise list" className="pane">
        <Promises />
      </Scroller>
    </div>
  );
}

export function Diplomacy(): ReactNode {
  const letter = letterOf(useCampaign().id);
  const { data, error, refetch } = useFiles(["chats"], commands.chats);
  const [chosen, choose] = useState<string>();
  const chats = data?.toSorted((a, b) => lastRound(b) - lastRound(a)) ?? [];
  const chat = chats.find((chat) => titleOf(chat) === chosen) ?? chats[0];
  return (
    <div className="panes diplomacy">
      <Scroller label="Thread list" className="pane">
        <Section title="Threads">
          <TroubleNote trouble={error} retry={refetch} />
          {data?.length === 0 && <p className="muted">None yet.</p>}
          <ul>
            {chats.map((it) => (
              <li key={titleOf(it)}>
                <button
                  type="button"
                  className="entry row"
                  aria-current={it === chat}
                  onClick={() => {
                    choose(titleOf(it));
                    letter.update({ to: undefined });
                  }}
                >
                  <Flag nation={it.with[0] ?? ""} />
                  <span className="grow clip">{titleOf(it)}</span>
                  <span className="muted small figure">{it.messages.length}</span>
                </button>
              </li>
            ))}
          </ul>
        </Section>
      </Scroller>
      <div className="panes conversation">
        <Scroller label="Conversation" className="pane thread">
          {chat && <Thread key={titleOf(chat)} chat={chat} />}
          {data?.length === 0 && (
            <Empty icon={MessagesSquare} title="No one has written yet">
              The Brain writes to other nations when an operation calls for it, and answers those who write first. You
              can write below.
            </Empty>
          )}
        </Scroller>
        <Compose thread={chat?.with ?? []} onSend={(to) => choose(to.join(", "))} />
      </div>
      <Standing />
    </div>
  );
}
