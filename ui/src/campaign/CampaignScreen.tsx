import "./campaign.css";
import { type ReactNode, useState } from "react";
import { type CampaignStanding, commands, events } from "../bindings";
import { Charts } from "../charts/Charts";
import { Diplomacy } from "../diplomacy/Diplomacy";
import { Documents } from "../editor/Documents";
import { Inspector } from "../inspector/Inspector";
import { Button } from "../parts/Button";
import { useNationAccent } from "../parts/heraldry";
import { Safety } from "../parts/Safety";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { Settings } from "../settings/Settings";
import { useShellEvent } from "../shell/events";
import { useNavigation } from "../shell/navigation";
import { WarRoom } from "../war-room/WarRoom";
import { Banner } from "./Banner";
import { CampaignRemedies } from "./CampaignRemedies";
import { CampaignContext, type Place, TABS } from "./context";
import { Header } from "./Header";
import { useJobs } from "./jobs";
import { useNews, useStanding } from "./queries";
import { StatusBar } from "./StatusBar";

type Props = { id: string; shown: boolean };

export function CampaignScreen({ id, shown }: Props): ReactNode {
  const { show } = useNavigation();
  const { data, error, refetch } = useStanding(id);
  useNews(id);
  const unreadable = error && <TroubleNote trouble={error} retry={refetch} />;
  if (data) return <Loaded id={id} shown={shown} unreadable={unreadable} standing={data} />;
  if (!shown || !error) return null;
  return (
    <main className="page stack">
      {unreadable}
      <div className="row actions">
        <Button onClick={() => attempt(commands.revealCampaign(id))}>Show the folder</Button>
        <Button onClick={() => show({ name: "campaigns" })}>All campaigns</Button>
      </div>
    </main>
  );
}

type LoadedProps = Props & { standing: CampaignStanding; unreadable: ReactNode };

function Loaded({ id, shown, standing, unreadable }: LoadedProps): ReactNode {
  const { overview } = standing;
  const { show } = useNavigation();
  const [place, go] = useState<Place>({ tab: "war_room" });
  const jobs = useJobs(id, overview);
  useNationAccent(shown ? overview.nation : null);
  useShellEvent(events.menuChoice, (choice) => {
    const [tab] = TABS.find(([tab]) => tab === choice) ?? [];
    if (!tab) return;
    go({ tab });
    show({ name: "campaign" });
  });
  if (!shown) return null;
  return (
    <CampaignContext value={{ id, go, ...standing, ...jobs }}>
      <CampaignRemedies>
        <div className="campaign">
          <Header tab={place.tab} />
          <main>
            <div className="banner">{unreadable || <Banner />}</div>
            <div className="tab">
              <Safety key={place.tab}>
                {place.tab === "war_room" && <WarRoom />}
                {place.tab === "diplomacy" && <Diplomacy />}
                {place.tab === "charts" && <Charts />}
                {place.tab === "constitution" && <Documents />}
                {place.tab === "inspector" && <Inspector turn={place.turn} />}
                {place.tab === "settings" && <Settings topic={place.topic ?? "brain"} />}
              </Safety>
            </div>
          </main>
          <StatusBar />
        </div>
      </CampaignRemedies>
    </CampaignContext>
  );
}
