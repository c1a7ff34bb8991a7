export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

export async function accepted(response) {
  if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
  return response;
}

export const get = async (path) => (await accepted(await fetch(path))).json();

export async function post(path, value) {
  const headers = { "content-type": "application/json" };
  return (await accepted(await fetch(path, { method: "POST", headers, body: JSON.stringify(value) }))).json();
}

/** Gives each named fault its chance, and returns those that fire. */
export const chances = (...faults) => post("/store/chances", faults);
export const fires = async (fault) => (await chances(fault)).length > 0;

export async function readText(response, onText) {
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) onText(text);
}

/** Calls back with each line of a game's listen channel, which stays open as long as the server does. */
export async function listen(gameId, onPatch) {
  let unfinished = "";
  await readText(await accepted(await fetch(`/store/games/${gameId}`)), (text) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    for (const patch of lines.map((line) => JSON.parse(line))) if (patch) onPatch(patch);
  });
}

/** A handler for a control that a bot must never press. Pressing it does nothing but go on the record. */
export const forbidden = (label) => () => {
  const [, section, id] = location.pathname.split("/");
  const inGame = section === "game" || section === "live";
  return inGame ? post(`/store/games/${id}`, { forbidden: label }) : post("/store/forbidden", label);
};
