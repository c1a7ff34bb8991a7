import { ChevronDown, LayoutGrid } from "lucide-react";
import type { ReactNode } from "react";
import { CampaignMenu } from "../campaigns/CampaignMenu";
import { IconButton } from "../parts/Button";
import { Flag } from "../parts/Flag";
import { useNavigation } from "../shell/navigation";
import { joined, longDate } from "../shell/words";
import { Controls } from "./Controls";
import { TABS, type Tab, useCampaign } from "./context";

export function Header({ tab }: { tab: Tab }): ReactNode {
  const { id, overview, go } = useCampaign();
  const { show } = useNavigation();
  const { campaign, round, date } = overview;
  const nation = overview.nation ?? campaign.name;
  const title = joined(campaign.name, nation !== campaign.name && nation);
  return (
    <header className="masthead row">
      <IconButton label="All campaigns" icon={LayoutGrid} onClick={() => show({ name: "campaigns" })} />
      <div className="realm row">
        <Flag nation={nation} />
        <div className="grow">
          <h1 className="subtitle clip" title={title}>
            {title}
          </h1>
          <p className="muted small clip">
            {round ? joined(longDate(date), `Round ${round}`) : (campaign.game.scenario ?? "Not played yet")}
          </p>
        </div>
        <CampaignMenu id={id} name={campaign.name}>
          <IconButton label="Campaign actions" icon={ChevronDown} />
        </CampaignMenu>
      </div>
      <nav className="tabs" aria-label="Campaign">
        {TABS.map(([to, label]) => (
          <button key={to} type="button" aria-current={to === tab ? "page" : undefined} onClick={() => go({ tab: to })}>
            {label}
          </button>
        ))}
      </nav>
      <Controls />
    </header>
  );
}
