import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { commands, type Event, type Transfer } from "../bindings";
import { useCampaign, type Week } from "../campaign/context";
import { useFiles, useStatus } from "../campaign/queries";
import { Empty, Note, Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { joined, longDate, spent, tokens } from "../shell/words";
import { Orders } from "./Orders";

function Events({ events }: { events: Event[] }): ReactNode {
  return events.map(({ title, description }, place) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a week's events are only ever appended, and titles can repeat
    <article key={place} className="event">
      <h3>{title}</h3>
      <Markdown text={description} className="muted" />
    </article>
  ));
}

function MapChange({ transfer: { side, from, to, regions } }: { transfer: Transfer }): ReactNode {
  const gained = side === "gained";
  const other = gained ? from && ` from ${from}` : to && ` to ${to}`;
  return (
    <Note tone={gained ? "good" : "warn"}>
      The map shows {regions.join(", ")} {gained ? "gained" : "lost"}
      {regions.length === 1 && regions[0] === from ? "" : other}.
    </Note>
  );
}

function Report({ week, live }: { week: Week; live: boolean }): ReactNode {
  const { id, weeks, go } = useCampaign();
  const revealed = useStatus(id, (status) => status.events) ?? [];
  const recorded = useFiles(["events", week.place], (id) => commands.turnEvents(id, week.place));
  const events = week.jumped ? (recorded.data ?? []) : live ? revealed : [];
  const transfers = weeks[week.place + 1]?.changes.transfers.filter(({ side }) => side !== "foreign") ?? [];
  const inspect = (
    <button type="button" className="link small" onClick={() => go({ tab: "inspector", turn: week.place })}>
      {tokens(week.spend) > 0 ? spent(week.spend) : "Inspect"}
    </button>
  );
  return (
    <>
      <Section title={joined(`Round ${week.round}`, longDate(week.date))} aside={inspect}>
        <Markdown text={week.summary ?? ""} />
        {week.notices.map((notice) => (
          <Note key={notice}>{notice}</Note>
        ))}
      </Section>
      {week.orders.length > 0 && (
        <Section title="Orders">
          <Orders orders={week.orders} />
        </Section>
      )}
      {week.messages.length > 0 && (
        <Section title="Messages">
          <Orders orders={week.messages} />
        </Section>
      )}
      {events.length + transfers.length > 0 && (
        <Section title="What happened">
          {transfers.map((transfer) => (
            <MapChange key={transfer.regions[0]} transfer={transfer} />
          ))}
          <Events events={events} />
        </Section>
      )}
    </>
  );
}

export function WeekReport({ week, live }: { week: Week | undefined; live: boolean }): ReactNode {
  const { busy } = useCampaign();
  if (week) return <Report week={week} live={live} />;
  return (
    <Empty icon={ScrollText} title={busy ? "The first week is under way" : "Awaiting your word"}>
      {busy
        ? "The Brain’s report and its orders will appear here."
        : "Advance week plays a whole turn. Plan shows you the orders before any is entered."}
    </Empty>
  );
}
