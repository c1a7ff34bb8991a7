// The February 2026 flow with little else. Closed panels stay mounted and slide away, cards carry the same X as the
// panels, and a jump's events trickle in with Proceed already there. A wrong press leaves the page blank.

const X = '<svg width="20" height="20"><line x1="18" y1="6" x2="6" y2="18" stroke="black"/></svg>';
const SEND = '<svg class="feather feather-send-message" width="20" height="20"></svg>';
const PROMPT = `You are the advisor.

*** Description of the Map in the CURRENT Round: ***
"Niger":
All Owned Regions:
"Agadez"
All Battalions:
None

**Status of Niger:**

Remember, it is crucially important that you guide the player well.
`;

const $ = (id) => document.getElementById(id);
const wrong = () => document.body.replaceChildren();

function add(parent, html, onclick) {
  parent.insertAdjacentHTML("beforeend", html);
  return Object.assign(parent.lastElementChild, { onclick });
}

function pick() {
  const picker = add(document.body, '<div style="position: fixed; inset: 0; background: white"></div>');
  for (const name of ["Nigeria", "Niger", "USA"]) {
    const tag = name === "Nigeria" ? "button" : "div";
    add(picker, `<${tag}><span>🏳️</span><b>${name}</b><small>4 regions</small></${tag}>`, () => {
      add(picker, `<button>Play as ${name}</button>`, () => {
        picker.replaceChildren();
        add(picker, "<button>Start Game</button>", () => location.assign(`/game/${name}`));
      });
    });
  }
}

function panel(id, side, body) {
  const element = add(document.body, `<div class="panel" id="${id}" style="${side}: 0"></div>`);
  add(element, `<button>${X}</button>`, () => element.classList.remove("open"));
  element.insertAdjacentHTML("beforeend", body);
  return () => element.classList.toggle("open");
}

function jump() {
  const untold = ["Rain falls", "Wells fill", "Herds return"];
  $("timeline").replaceChildren();
  const cards = add($("timeline"), "<div><h2>Timeline</h2></div>");
  add($("timeline"), "<button>Intervene</button>", wrong);
  const next = add($("timeline"), "<button hidden>Next Event</button>", reveal);
  add($("timeline"), "<button>Proceed 12/8/1935</button>", () => {
    if (untold.length > 0) return wrong();
    $("timeline").classList.remove("open");
    $("date").textContent = "December 8th, 1935";
  });
  function reveal() {
    const title = `<div class="markdown-content" style="text-transform: uppercase">${untold.shift()}</div>`;
    add(
      cards,
      `<div class="animate-in fade-in slide-in-from-top-4">${title}<div class="markdown-content">So.</div></div>`,
    );
    next.hidden = true;
    setTimeout(() => Object.assign(next, { hidden: untold.length === 0 }), 700);
  }
  reveal();
}

function game() {
  add(
    document.body,
    `<style>
    .panel { position: fixed; top: 60px; bottom: 80px; width: 380px; background: tan; transition: translate 0.25s }
    .panel:not(.open) { translate: 0 100vh }
    .bar { position: fixed; display: flex; justify-content: space-between; left: 0; right: 0 }
  </style>`,
  );
  const actions = panel(
    "actions",
    "left",
    `<div class="min-h-0 flex-1 overflow-y-auto" id="cards"><h3>Your Submitted Actions</h3></div>
    <textarea id="order" maxlength="100" placeholder="Enter your action...">a draft</textarea>`,
  );
  add($("actions"), "<button>✨</button>", wrong);
  add($("actions"), "<button>🎤</button>", wrong);
  add($("actions"), "<button>➤</button>", () => {
    const card = add($("cards"), "<div><p></p></div>");
    const [first, second] = $("order").value.split("\n");
    card.firstChild.append(first, document.createElement("br"), second);
    add(card, `<button>${X}</button>`, wrong);
    $("order").value = "";
  });
  const advisor = panel("advisor", "right", '<textarea id="question" placeholder="Ask your advisor..."></textarea>');
  add($("advisor"), `<button aria-label="Send message">${SEND}</button>`, async () => {
    for (const prompt of ["Summarise the events.", PROMPT + $("question").value]) {
      await (await fetch("/api/simple-chat", { method: "POST", body: JSON.stringify({ prompt }) })).text();
    }
  });
  const timeline = panel("timeline", "right", "");
  add($("timeline"), "<button><b>1 month</b><i>1/1/1936</i></button>", wrong);
  add($("timeline"), "<button><b>1 week</b><i>12/8/1935</i></button>", jump);

  const top = add(
    document.body,
    '<div class="bar" style="top: 0"><i></i><div><span id="date">December 1st, 1935</span></div></div>',
  );
  add(top.lastChild, '<button><svg class="feather-jump-forward" width="20" height="20"></svg></button>', timeline);
  const bottom = add(document.body, '<div class="bar pwa-safe-bottom" style="bottom: 0"></div>');
  add(bottom, '<button aria-label="Actions">⚡</button>', actions);
  add(bottom, '<div class="cursor-pointer h-12 w-12"><img alt="Niger flag" width="48" height="48"></div>', advisor);
  const welcome = add(document.body, '<div style="position: fixed; inset: 0; background: white"></div>');
  add(welcome, "<button>Start Playing!</button>", () => welcome.remove());
}

if (location.pathname === "/presets")
  add(document.body, '<a href="/presets/ww2" aria-label="Open World War II">1935</a>');
else if (location.pathname.startsWith("/game/")) game();
else add(document.body, "<button>Play Now</button>", pick);
