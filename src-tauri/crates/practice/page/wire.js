// Every paid request goes to /api/simple-chat from here.
import { showDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { accepted, chances, readText } from "./server.js";
import { announce, state, writesDone } from "./state.js";

const url = `${location.origin}/api/simple-chat`;
const couriers = {};
const couriersDue = [];

const HIRE = {
  RequestFromWorker() {
    const worker = new Worker("/page/courier.js");
    return (message, port) => worker.postMessage(message, [port]);
  },
  async RequestFromFrame() {
    const frame = h("iframe", { src: "/simple-secure-iframe.html", sandbox: "allow-scripts", hidden: "" });
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    return (message, port) => frame.contentWindow.postMessage(message, "*", [port]);
  },
};

async function byCourier(kind, body) {
  couriers[kind] ??= HIRE[kind]();
  const headers = { "content-type": `text/plain; pass=${document.documentElement.dataset.framePass}` };
  const { port1, port2 } = new MessageChannel();
  (await couriers[kind])({ url, init: { method: "POST", headers, body } }, port2);
  const { data } = await new Promise((replied) => {
    port1.onmessage = replied;
  });
  return new Response(data.body, { status: data.status });
}

async function send(stage, body, signal) {
  const background = stage === "eventConsolidator";
  if (!background && couriersDue.length === 0) couriersDue.push(...(await chances(...Object.keys(HIRE))));
  if (!background && couriersDue.length > 0) return byCourier(couriersDue.shift(), body);
  return fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body, signal });
}

function schemaFor(stage) {
  const [name, field] = /jump/i.test(stage) ? ["events", { type: "array" }] : ["message", { type: "string" }];
  return { name, strict: true, schema: { type: "object", properties: { [name]: field }, required: [name] } };
}

/** Builds the prompt once pending orders are saved, and returns the parsed reply. */
export async function simpleChat(stage, buildPrompt, context, { onText, signal } = {}) {
  await writesDone();
  const { UID, presetUID, playerCountry, authorUID } = state.game;
  const body = JSON.stringify({
    prompt: buildPrompt(),
    gameID: UID,
    presetID: presetUID,
    playerID: authorUID,
    round: state.round,
    countryID: playerCountry,
    promptStage: stage,
    jsonSchema: schemaFor(stage),
    stream: true,
    context,
  });
  const response = await send(stage, body, signal);
  if (response.status === 402) {
    state.broke = true;
    announce();
    showDialog("EmptyBalance");
  }
  let reply = "";
  await readText(await accepted(response), (text) => {
    reply += text;
    onText?.(reply);
  });
  return JSON.parse(reply);
}
