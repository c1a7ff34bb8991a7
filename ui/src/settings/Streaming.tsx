import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { commands, events, type OnAir, type Ruling, type Suggestion } from "../bindings";
import { Button } from "../parts/Button";
import { Checkbox, NumberField, TextField } from "../parts/fields";
import { Note, Section } from "../parts/layout";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { prefer, useCatalogue, usePreferences } from "../shell/app";
import { client } from "../shell/client";
import { useShellEvent } from "../shell/events";
import { counted, joined } from "../shell/words";

function Overlay({ address }: { address: string | null }): ReactNode {
  const usual = useCatalogue().overlay_port;
  const [port, setPort] = useState(usePreferences().overlay_port ?? usual);
  const serve = useMutation({
    mutationFn: commands.setOverlay,
    onSuccess: (_, overlay_port) => prefer({ overlay_port }),
  });
  return (
    <Section title="Overlay">
      <div className="row with-button">
        <NumberField
          label="Port"
          hint="A read-only page on this computer, for a 1920 × 1080 browser source in OBS."
          max={65_535}
          disabled={address !== null}
          value={port}
          onChange={(typed) => setPort(typed ?? usual)}
        />
        <Button disabled={Number.isNaN(port)} onClick={() => serve.mutate(address ? null : port)}>
          {address ? "Turn off" : "Turn on"}
        </Button>
      </div>
      <TroubleNote trouble={serve.error} />
      {address && (
        <Note
          tone="good"
          actions={<Button onClick={() => attempt(navigator.clipboard.writeText(address))}>Copy</Button>}
        >
          {address}
        </Note>
      )}
    </Section>
  );
}

function Suggested({ suggestion: { number, text, author, votes, approved } }: { suggestion: Suggestion }): ReactNode {
  const rule = (ruling: Ruling, label: string): ReactNode => (
    <Button onClick={() => attempt(commands.decide(number, ruling))}>{label}</Button>
  );
  return (
    <li className="card row">
      <div className="grow">
        <p>{text}</p>
        <p className="muted small">{joined(author, counted(votes, "vote"), approved && "On the overlay")}</p>
      </div>
      {!approved && rule("approve", "Put to the vote")}
      {rule("enact", "Enact")}
      {rule("reject", "Reject")}
    </li>
  );
}

function Votes({ onAir: { channel, rule, suggestions, enacted, problem } }: { onAir: OnAir }): ReactNode {
  const seconds = useCatalogue().vote_seconds;
  const [name, setName] = useState(usePreferences().channel);
  const join = useMutation({ mutationFn: commands.setChat, onSuccess: () => prefer({ channel: name }) });
  return (
    <Section title="Twitch chat">
      <div className="row with-button">
        <TextField
          label="Channel"
          hint="Read anonymously. Viewers type !suggest and an order, or !vote and a number."
          disabled={channel !== null}
          value={name}
          onChange={setName}
        />
        <Button onClick={() => join.mutate(channel ? null : name)}>{channel ? "Leave" : "Join"}</Button>
      </div>
      <TroubleNote trouble={join.error} />
      <Checkbox
        label={`Top vote wins, every ${seconds} seconds`}
        value={rule.kind === "top_vote_wins"}
        onChange={(wins) =>
          attempt(commands.setRule(wins ? { kind: "top_vote_wins", seconds } : { kind: "owner_decides" }))
        }
      />
      <p className="muted small">That shows unreviewed chat text on your stream, and gives it to the Brain.</p>
      {channel && (
        <Note tone={channel.joined ? "good" : "plain"}>
          {channel.joined ? "Reading" : "Connecting to"} #{channel.name}
        </Note>
      )}
      {problem && <Note tone="warn">{problem}</Note>}
      {enacted && <Note>The viewers’ directive: {enacted.text}</Note>}
      <ul className="stack">
        {/* By number, because a row that moved with the votes could slip under the pointer. */}
        {suggestions
          .toSorted((a, b) => a.number - b.number)
          .map((suggestion) => (
            <Suggested key={suggestion.number} suggestion={suggestion} />
          ))}
      </ul>
    </Section>
  );
}

export function Streaming(): ReactNode {
  const { data } = useQuery({ queryKey: ["on air"], queryFn: commands.onAir, gcTime: 0 });
  useShellEvent(events.onAirChanged, (onAir) => client.setQueryData(["on air"], onAir));
  return (
    data && (
      <>
        <Overlay address={data.overlay} />
        <Votes onAir={data} />
      </>
    )
  );
}
