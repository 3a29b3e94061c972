// Graphviz and Mermaid draw our graphs, and Chromium explores our report.
// `make formats` writes the fits and runs this.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./launch.mjs";

/** @typedef {{events: {event: number, name: string, rare: boolean}[], arrows: object[]}} Script */
/** @typedef {{objects: {_ldraw_: {op: string, text?: string}[]}[], edges: object[]}} Drawing */

/** @type {(fit: string, name: string) => string} */
const file = (fit, name) => join(env.FITS ?? ".", fit, name);
/** @type {(fit: string, name: string) => string} */
const read = (fit, name) => readFileSync(file(fit, name), "utf8");

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

for (const fit of ["coffee", "awkward"]) {
  /** @type {Script} */
  const script = JSON.parse(read(fit, "script.json"));
  const labels = ["start", "end", ...script.events.filter((e) => !e.rare).map((e) => `${e.event}. ${e.name}`)];
  const arrows = read(fit, "script.dot").match(/^\t\w+ -> /gm)?.length ?? 0;

  test(`Graphviz draws ${fit}`, () => {
    /** @type {Drawing} */
    const graph = JSON.parse(execFileSync("dot", ["-Tjson", file(fit, "script.dot")], { encoding: "utf8" }));
    assert.deepEqual(graph.objects.map((node) => node._ldraw_.find((op) => op.op === "T")?.text), labels);
    assert.ok(graph.edges.length === arrows && arrows > script.arrows.length);
  });

  test(`Mermaid parses and draws ${fit}`, async () => {
    const page = await browser.newPage();
    await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")) });
    await page.evaluate(async (source) => {
      /** @type {{parse(source: string): Promise<unknown>, render(id: string, source: string): Promise<{svg: string}>}} */
      const mermaid = Reflect.get(window, "mermaid");
      await mermaid.parse(source);
      document.body.innerHTML = (await mermaid.render("script", source)).svg;
    }, read(fit, "script.mmd"));
    const drawn = await page.locator(".node .nodeLabel").allInnerTexts();
    assert.deepEqual(drawn.map((text) => text.split("\n")[0].replaceAll("\u2060", "")).sort(), labels.toSorted());
    assert.equal(await page.locator(".flowchart-link").count(), arrows);
  });
}

for (const width of [1200, 360]) {
  test(`the report can be explored at ${width} pixels`, async () => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    /** @type {string[]} */
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => request.url().startsWith("file:") || complaints.push(request.url()));
    await page.goto(pathToFileURL(file("coffee", "report.html")).href);
    /** @param {import("playwright-core").Locator} locator */
    const onScreen = (locator) => locator.evaluate((element) => {
      const { x, y } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 12, y + 12));
    });
    /** @param {import("playwright-core").Locator} link */
    const target = async (link) => page.locator(String(await link.getAttribute("href")));

    const box = page.locator("#script a:visible").nth(3);
    const card = await target(box);
    await box.click();
    assert.ok(await onScreen(card));

    const wording = card.locator("li a").nth(1);
    const writeUp = await target(wording);
    await wording.click();
    assert.ok(await onScreen(writeUp));
    assert.match(await writeUp.locator("li").first().innerText(), /\d+\. .*\d+%|no event/s);

    const everyone = await page.locator(".write-up").count();
    await card.locator("[data-having]").click();
    const share = Math.round((100 * (await page.locator(".write-up:visible").count())) / everyone);
    assert.ok(Math.abs(parseInt(await card.locator("[data-having]").innerText()) - share) <= 1);

    await page.selectOption("#having", "");
    await page.fill("#query", "SUGAR");
    const having = await page.locator(".write-up", { has: page.locator("li bdi", { hasText: /sugar/i }) }).count();
    assert.ok(having > 0 && having < everyone);
    assert.equal(await page.locator(".write-up:visible").count(), having);
    for (const text of await page.locator("article:visible").allInnerTexts()) assert.match(text, /sugar/i);

    await page.selectOption("#sort", "typicality 1");
    const typicalities = await page.locator(".write-up").evaluateAll((all) => all.map((writeUp) => Number(writeUp.dataset.typicality)));
    assert.deepEqual(typicalities, typicalities.toSorted((a, b) => a - b));

    await box.click();
    assert.ok(await onScreen(card), "a link must lead to an event that the search hid");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(complaints, []);
  });
}

test("the report's buttons choose the graph's detail, without JavaScript", async () => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(pathToFileURL(file("coffee", "report.html")).href);
  assert.ok((await page.locator("#script a:visible").count()) > 8);
  await page.check("#detail-1");
  assert.equal(await page.locator("#script a:visible").count(), 8);
});
