import { Channel } from "@tauri-apps/api/core";
import { Globe } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { commands, type Week } from "../bindings";
import { useCampaign } from "../campaign/context";
import { useFiles, useStatus } from "../campaign/queries";
import { Button } from "../parts/Button";
import { Empty } from "../parts/layout";
import { useSize } from "../parts/size";
import { joined, longDate, showLabel } from "../shell/words";

/** Frames are asked for at about the width shown, in steps, so that resizing the window seldom restarts them. */
const WIDTH_STEP = 64;

/** On a canvas, because WebKit keeps every image that it has shown in its cache. */
async function paint(canvas: RefObject<HTMLCanvasElement | null>, jpeg: string): Promise<void> {
  const text = atob(jpeg);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const picture = await createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));
  const surface = canvas.current;
  if (surface && (surface.width !== picture.width || surface.height !== picture.height)) {
    Object.assign(surface, { width: picture.width, height: picture.height });
  }
  surface?.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
}

function onVisibility(changed: () => void): () => void {
  document.addEventListener("visibilitychange", changed);
  return () => document.removeEventListener("visibilitychange", changed);
}

/** Commands may overtake each other, and a late "stop" would end the wrong stream. */
let switching: Promise<unknown> = Promise.resolve();

export function LiveView(): ReactNode {
  const { id, overview, busy, run } = useCampaign();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [live, setLive] = useState(false);
  const visible = useSyncExternalStore(onVisibility, () => !document.hidden);
  const detail = useStatus(id, ({ activity }) => (activity.kind === "working" ? activity.detail : null));
  const [measure, size] = useSize();
  useEffect(() => measure(canvas.current?.parentElement ?? null), [measure]);
  const width = Math.ceil((size.width * devicePixelRatio) / WIDTH_STEP) * WIDTH_STEP;
  useEffect(() => {
    if (!visible || width === 0) return;
    const screen = new Channel<string>((frame) => paint(canvas, frame).then(() => setLive(true)));
    switching = switching.then(() => commands.watchGame(id, screen, width));
    return () => {
      switching = switching.then(() => commands.unwatchGame(id));
    };
  }, [id, visible, width]);

  const open = !detail && !busy && <Button onClick={() => run({ kind: "show" })}>{showLabel(overview)}</Button>;
  return (
    <>
      <canvas ref={canvas} hidden={!live} role="img" aria-label="The game, live" />
      {!live && (
        <Empty icon={Globe} title={detail ?? "The game is not on view"} action={open}>
          {open && "This plays no turn."}
        </Empty>
      )}
    </>
  );
}

export function PastView({ week }: { week: Week }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { data: picture } = useFiles(["picture", week.place], (id) => commands.picture(id, week.place));
  useEffect(() => {
    if (picture) paint(canvas, picture);
  }, [picture]);
  return (
    <>
      <canvas ref={canvas} hidden={!picture} role="img" aria-label={`The map in round ${week.round}`} />
      {picture === null && <Empty icon={Globe} title="No picture was kept of this turn" />}
      <p className="tag caption">{joined("As it was", longDate(week.date))}</p>
    </>
  );
}
