// The yardstick: a plain Playwright script with no sleeps, no journal and no model. Prints each turn's milliseconds.
import { chromium } from "playwright-core";

const [executablePath, game, turns, ...orders] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1366, height: 860 } });
const send = page.locator("button:has(svg.feather-send-message)");
const close = page.locator('button:has(line[x1="18"][y1="6"][x2="6"][y2="18"])');
await page.goto(game);

for (let round = 1; round <= Number(turns); round++) {
  const started = performance.now();

  await page.locator("div.pwa-safe-bottom div.cursor-pointer.h-12.w-12").click();
  await page.getByPlaceholder("Ask your advisor...").fill("What are our greatest threat and our best opportunity?");
  const answered = page.waitForResponse((response) => response.request().postData()?.includes('"chatWithAdvisor"'));
  await send.click();
  const response = await answered;
  response.request().postDataJSON();
  await send.waitFor();
  await page.locator(".markdown-content").last().textContent();
  await close.click();

  await page.getByRole("button", { name: "Actions" }).click();
  for (const order of orders.map((text) => text.replace("#", round))) {
    await page.getByPlaceholder("Enter your action...").fill(order);
    await send.click();
    await page.getByText(order).waitFor();
  }
  await close.click();

  await page.locator("button:has(svg.feather-jump-forward)").click();
  await page.getByRole("button", { name: "1 week" }).click();
  const [next, proceed] = ["Next Event", "Proceed"].map((name) => page.getByRole("button", { name }));
  await proceed.waitFor();
  while (await next.isVisible()) await next.click();
  await page.locator(".markdown-content").allTextContents();
  await proceed.click();
  await page.waitForURL((url) => url.searchParams.get("round") === String(round + 1), { waitUntil: "commit" });

  console.log(performance.now() - started);
}
await browser.close();
