// Draws each scene that Regent sends. Words reach the page through textContent alone.

const part = (id) => document.getElementById(id);

function text(tag, className, words) {
  return Object.assign(document.createElement(tag), { className, textContent: words, dir: "auto" });
}

function row(...children) {
  const item = document.createElement("li");
  item.append(...children);
  return item;
}

function bar(done, of) {
  return Object.assign(document.createElement("progress"), { max: Math.max(of, 1), value: done });
}

function say(id, words) {
  part(id).textContent = words ?? "";
}

/** A row that has not changed stays in place, so that only new ones fade in. */
function list(id, items, draw) {
  const parent = part(id);
  const old = [...parent.children];
  const rows = items.map((item) => {
    const key = JSON.stringify(item);
    const index = old.findIndex((it) => it.key === key);
    return index < 0 ? Object.assign(draw(item), { key }) : old.splice(index, 1)[0];
  });
  for (const gone of old) gone.remove();
  rows.forEach((item, index) => {
    if (parent.children[index] !== item) parent.insertBefore(item, parent.children[index] ?? null);
  });
}

function drawObjective({ text: words, progress }) {
  const label = text("span", "words", words);
  if (!progress) return row(label);
  const count = progress.of > 0 && progress.done >= progress.of ? "met" : `${progress.done} / ${progress.of}`;
  return row(label, text("span", "count", count), bar(progress.done, progress.of));
}

function drawVote({ choices, top_vote_wins }) {
  const most = Math.max(...choices.map((choice) => choice.votes));
  list(
    "choices",
    choices.map((choice) => ({ ...choice, most })),
    (it) =>
      row(
        text("b", "number", it.number),
        text("span", "words", it.text),
        text("span", "count", it.votes),
        bar(it.votes, most),
      ),
  );
  say("how", `!suggest a goal · !vote N or @name${top_vote_wins ? " · top vote wins" : ""}`);
}

function draw(scene) {
  document.body.classList.toggle("live", scene !== null);
  if (!scene) return;
  const regions = scene.regions !== null && `${scene.regions} ${scene.regions === 1 ? "region" : "regions"}`;
  say("nation", scene.nation ?? "Regent");
  say("facts", [scene.date, scene.round && `Round ${scene.round}`, regions].filter(Boolean).join(" · "));
  list("objectives", scene.objectives, drawObjective);
  say("stage", scene.stage);
  part("stage").classList.toggle("working", scene.working);
  say("summary", scene.summary);
  list("orders", scene.orders, (order) => row(text("span", "words", order)));
  say("more", scene.more_orders ? `and ${scene.more_orders} more` : "");
  part("news").hidden = scene.headlines.length === 0;
  list("headlines", scene.headlines, (headline) => row(text("span", "words", headline)));
  part("vote").hidden = !scene.vote;
  say("wish", scene.wish);
  if (scene.vote) drawVote(scene.vote);
}

function listen() {
  const events = new EventSource("/events");
  events.onmessage = ({ data }) => draw(JSON.parse(data));
  events.onerror = () => {
    draw(null);
    // The browser retries a lost connection by itself, but gives up for good on a wrong answer.
    if (events.readyState === EventSource.CLOSED) setTimeout(listen, 2000);
  };
}

listen();
