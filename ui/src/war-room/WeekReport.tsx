import { Ban, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import type { Event, Held, Report, Transfer } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useStatus } from "../campaign/queries";
import { Empty, Note, Section } from "../parts/layout";
import { Markdown } from "../parts/Markdown";
import { PlannedText } from "../plan/PlannedText";
import { advanceLabel } from "../shell/turns";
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

function HeldBack({ held }: { held: Held[] }): ReactNode {
  return (
    <Section title="Held back">
      <ul className="stack signed">
        {held.map(({ planned, because }) => (
          <li key={JSON.stringify(planned)} className="row">
            <Ban className="warn" />
            <div className="grow">
              <p>
                <PlannedText item={planned} />
              </p>
              <p className="muted small">{because}</p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Account({ report, live }: { report: Report; live: boolean }): ReactNode {
  const { id, go } = useCampaign();
  const { place, turn: week, transfers } = report;
  const revealed = useStatus(id, (status) => status.events) ?? [];
  const events = week.jumped ? report.events : live ? revealed : [];
  // What was held back has a section of its own.
  const notices = week.notices.filter((notice) => !week.held.some(({ because }) => notice.endsWith(because)));
  const inspect = (
    <button type="button" className="link small" onClick={() => go({ tab: "inspector", turn: place })}>
      {tokens(week.spend) > 0 ? spent(week.spend) : "Inspect"}
    </button>
  );
  return (
    <>
      <Section title={joined(`Round ${week.round}`, longDate(week.date))} aside={inspect}>
        <Markdown text={week.summary ?? ""} />
        {notices.map((notice) => (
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
      {week.held.length > 0 && <HeldBack held={week.held} />}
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

export function WeekReport({ report, live }: { report: Report | null; live: boolean }): ReactNode {
  const { busy, overview } = useCampaign();
  if (report) return <Account report={report} live={live} />;
  return (
    <Empty icon={ScrollText} title={busy ? "The first turn is under way" : "Awaiting your word"}>
      {busy
        ? "The Brain’s report and its orders will appear here."
        : `${advanceLabel(overview.campaign.settings.jump)} plays a whole turn. Plan shows you the orders before any is entered.`}
    </Empty>
  );
}
