import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import { commands, events } from "./bindings";
import { CampaignScreen } from "./campaign/CampaignScreen";
import { Campaigns } from "./campaigns/Campaigns";
import { NewCampaign } from "./founding/NewCampaign";
import { Toast } from "./parts/Toast";
import { prefer, usePreferences } from "./shell/app";
import { refresh } from "./shell/client";
import { useShellEvent } from "./shell/events";
import { Navigation, type Screen } from "./shell/navigation";
import { forgetKept } from "./shell/store";
import { saveEdits } from "./shell/unsaved";

export function App(): ReactNode {
  const { campaign: last, theme } = usePreferences();
  const [screen, show] = useState<Screen | undefined>(last ? undefined : { name: "campaigns" });
  // It stays mounted behind the other screens, because it may be playing.
  const [opened, setOpened] = useState<string>();
  const [quitting, setQuitting] = useState(false);

  const opening = useMutation({
    mutationFn: commands.openCampaign,
    onSuccess: (agreed, id) => {
      if (agreed) setOpened(id);
      if (agreed) prefer({ campaign: id });
      show({ name: agreed ? "campaign" : "campaigns" });
    },
    onError: () => show({ name: "campaigns" }),
  });
  const reopen = useEffectEvent(() => last && opening.mutate(last));
  useEffect(() => void reopen(), []);

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  useShellEvent(events.menuChoice, (choice) => {
    if (choice === "campaigns") show({ name: "campaigns" });
    if (choice === "new_campaign") show({ name: "new" });
  });
  useShellEvent(events.quitting, async () => {
    const saved = !(await saveEdits());
    setQuitting(saved);
    await commands.readyToQuit(saved);
  });

  function forget(id: string): void {
    forgetKept(id);
    opening.reset();
    if (id === opened) setOpened(undefined);
    if (id === last) prefer({ campaign: null });
    show({ name: "campaigns" });
    refresh("campaigns");
  }

  return (
    <Navigation value={{ show, opened, open: (id) => opening.isPending || opening.mutate(id), forget }}>
      {opened && <CampaignScreen key={opened} id={opened} shown={screen?.name === "campaign"} />}
      {screen?.name === "campaigns" && <Campaigns trouble={opening.error} />}
      {screen?.name === "new" && <NewCampaign key={screen.constitution} constitution={screen.constitution} />}
      {(quitting || (opening.isPending && opened && opening.variables !== opened)) && (
        <p className="toast note" role="status">
          Closing the game. A jump that has started will finish first.
        </p>
      )}
      <Toast />
    </Navigation>
  );
}
