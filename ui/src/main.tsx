import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { Suspense } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { Safety } from "./parts/Safety";
import { readEssentials } from "./shell/app";
import { client } from "./shell/client";

// The browser's own menu offers Back and Reload, which make no sense here. It stays for copying and pasting.
document.addEventListener("contextmenu", (event) => {
  const editing = event.target instanceof Element && event.target.closest("input, textarea, [contenteditable]");
  if (!editing && !getSelection()?.toString()) event.preventDefault();
});

readEssentials().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={client}>
      <Safety>
        <Suspense>
          <App />
        </Suspense>
      </Safety>
    </QueryClientProvider>,
  ),
);
