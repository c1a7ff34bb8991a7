import "./campaigns.css";
import { useQuery } from "@tanstack/react-query";
import { Ellipsis, FolderInput, Import, Package, Plus } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import icon from "../../../icons/regent.svg";
import { commands, type PlayState, type RosterEntry, type Trouble } from "../bindings";
import { useStatus } from "../campaign/queries";
import { Button, IconButton } from "../parts/Button";
import { Flag } from "../parts/Flag";
import { Menu } from "../parts/Menu";
import { attempt } from "../parts/Toast";
import { TroubleNote } from "../parts/TroubleNote";
import { useCatalogue, usePreferences } from "../shell/app";
import { client, fromFiles } from "../shell/client";
import { useNavigation } from "../shell/navigation";
import { gameName, joined, longDate } from "../shell/words";
import { CampaignMenu } from "./CampaignMenu";
import { justImported } from "./imported";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const STATES: Record<PlayState, string | undefined> = {
  between_turns: undefined,
  awaiting_approval: "A plan awaits",
  mid_turn: "Paused mid-turn",
  playing_elsewhere: "Playing in another Regent",
};

/** The open campaign plays on behind the list, so its state is the live one. */
function OpenState({ id, state }: { id: string; state: PlayState }): ReactNode {
  const { activity, autopilot, revision } = useStatus(id, (status) => status) ?? {};
  // biome-ignore lint/correctness/useExhaustiveDependencies: its round and date change with each revision
  useEffect(() => void client.invalidateQueries({ queryKey: ["campaigns"] }, { cancelRefetch: false }), [revision]);
  if (activity?.kind === "paused") return <span className="tag warn">Paused</span>;
  if (activity?.kind === "working" || activity?.kind === "waiting") {
    return <span className="tag good">{autopilot ? "On autopilot" : "Playing"}</span>;
  }
  return <span className="tag">{joined("Open", STATES[state])}</span>;
}

function CampaignCard({ entry }: { entry: RosterEntry }): ReactNode {
  const { open, opened } = useNavigation();
  const { listing, round, date, state, namesake } = entry;
  const { id, campaign, problem, played } = listing;
  const name = campaign?.name ?? id;
  const nation = entry.nation ?? campaign?.game.nation;
  return (
    <li className="card row campaign-card">
      <button type="button" className="row grow" onClick={() => open(id)}>
        <Flag nation={nation ?? name} />
        <span className="stack tight grow">
          <span className="subtitle clip">{name}</span>
          {campaign && (
            <span className="muted clip">
              {joined(nation, campaign.game.scenario, gameName(campaign.game.kind), namesake && `Folder ${id}`)}
            </span>
          )}
          {problem && <span className="bad">{problem}</span>}
        </span>
        {id === opened ? (
          <OpenState id={id} state={state} />
        ) : (
          STATES[state] && <span className="tag">{STATES[state]}</span>
        )}
        <span className="stack tight figure reached">
          <span>{round ? joined(longDate(date), `Round ${round}`) : "Not played yet"}</span>
          {played && <span className="muted small">{WHEN.format(Date.parse(played))}</span>}
        </span>
      </button>
      <CampaignMenu id={id} name={name}>
        <IconButton label={`Actions for ${name}`} icon={Ellipsis} />
      </CampaignMenu>
    </li>
  );
}

function Ways(): ReactNode {
  const { show, open } = useNavigation();
  const settings = { ...useCatalogue().defaults, model: usePreferences().model };
  const adopt = (importing: Promise<string | null>): void => attempt(importing.then((id) => id && open(id)));
  async function importCampaign(): Promise<string | null> {
    const id = await commands.importCampaign();
    if (id) justImported(id).set(true);
    return id;
  }
  const imports = [
    { text: "An exported campaign…", icon: Package, choose: () => adopt(importCampaign()) },
    {
      text: "A Pax-Automata war room…",
      icon: FolderInput,
      choose: () => adopt(commands.importWarRoom({ game: { kind: "pax-historia" }, settings })),
    },
  ];
  return (
    <div className="row">
      <Menu items={imports}>
        <Button icon={Import}>Import</Button>
      </Menu>
      <Button look="primary" icon={Plus} onClick={() => show({ name: "new" })}>
        New campaign
      </Button>
    </div>
  );
}

const STEPS = [
  ["Pick a nation", "Any country, in any scenario. The practice game needs no account and no key."],
  ["Give it a constitution", "Say in plain words what it stands for and what it wants, or start from one of ours."],
  ["Advance a turn", "Regent reads the world, plans, gives the orders and keeps a ledger of what came of them."],
];

export function Campaigns({ trouble }: { trouble: Trouble | null }): ReactNode {
  const { data, error, refetch } = useQuery({ queryKey: ["campaigns"], queryFn: commands.campaigns, ...fromFiles });
  if (data?.length === 0) {
    return (
      <main className="welcome">
        <img src={icon} alt="" />
        <h1 className="title">Regent</h1>
        <p className="prose muted">You write the constitution. It rules the nation.</p>
        <ol className="pair">
          {STEPS.map(([title, text]) => (
            <li key={title} className="stack tight">
              <h2>{title}</h2>
              <p className="muted">{text}</p>
            </li>
          ))}
        </ol>
        <Ways />
      </main>
    );
  }
  return (
    <main className="scroll campaigns">
      <div className="page stack loose">
        <div className="row">
          <img src={icon} alt="" />
          <h1 className="title grow">Campaigns</h1>
          {data && <Ways />}
        </div>
        <TroubleNote trouble={trouble} />
        <TroubleNote trouble={error} retry={refetch} />
        <ul className="stack">
          {data?.map((entry) => (
            <CampaignCard key={entry.listing.id} entry={entry} />
          ))}
        </ul>
      </div>
    </main>
  );
}
