import { svg } from "./dom.js";

const PATHS = {
  zap: "M14 2 5 13h6l-1 9 9-12h-6z",
  "send-message": "M4 4l17 8-17 8 3-8zM7 12h7",
  "jump-forward": "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  "message-circle": "M12 4a8 8 0 1 1-4 15l-4 1 1-4a8 8 0 0 1 7-12z",
  "more-vertical": "M12 4v2M12 11v2M12 18v2",
  "chevron-left": "M15 5l-7 7 7 7",
  mic: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 12a6 6 0 0 0 12 0M12 18v3",
  sparkles: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z",
  broom: "M19 4l-7 8M9 11l5 4-3 6-7-5z",
  users: "M12 4a4 4 0 1 1 0 8 4 4 0 0 1 0-8zM4 21c1-8 15-8 16 0",
  scroll: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
};

function shapes(name) {
  if (name === "square") return svg("rect", { x: 6, y: 6, width: 12, height: 12 });
  if (name !== "x") return svg("path", { d: PATHS[name] });
  return [svg("line", { x1: 18, y1: 6, x2: 6, y2: 18 }), svg("line", { x1: 6, y1: 6, x2: 18, y2: 18 })];
}

export const icon = (name) => svg(`svg.feather.feather-${name}`, { viewBox: "0 0 24 24" }, shapes(name));
