// Graphviz and Mermaid draw our graphs, and Chromium explores our report.
// `make formats` writes the fits and runs this.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const file = (fit, name) => join(process.env.FITS, fit, name);
const read = (fit, name) => readFileSync(file(fit, name), "utf8");

let browser;
before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

for (const fit of ["coffee", "awkward"]) {
  const script = JSON.parse(read(fit, "script.json"));
  const labels = script.events.map((e) => `${e.event}. ${e.name}`);

  test(`Graphviz draws ${fit}`, () => {
    const graph = JSON.parse(execFileSync("dot", ["-Tjson", file(fit, "script.dot")], { encoding: "utf8" }));
    assert.deepEqual(graph.objects.map((node) => node._ldraw_.find((op) => op.op === "T").text), labels);
    assert.equal(graph.edges.length, script.arrows.length);
  });

  test(`Mermaid parses and draws ${fit}`, async () => {
    const page = await browser.newPage();
    await page.addScriptTag({ path: require.resolve("mermaid/dist/mermaid.min.js") });
    await page.evaluate(async (source) => {
      await mermaid.parse(source);
      document.body.innerHTML = (await mermaid.render("script", source)).svg;
    }, read(fit, "script.mmd"));
    const drawn = await page.locator(".node .nodeLabel").allInnerTexts();
    assert.deepEqual(drawn.map((text) => text.split("\n")[0].replaceAll("\u2060", "")).sort(), labels.toSorted());
    assert.equal(await page.locator(".flowchart-link").count(), script.arrows.length);
  });
}

for (const width of [1200, 360]) {
  test(`the report can be explored at ${width} pixels`, async () => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => request.url().startsWith("file:") || complaints.push(request.url()));
    await page.goto(pathToFileURL(file("coffee", "report.html")).href);
    const onScreen = (locator) => locator.evaluate((element) => {
      const { x, y } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + 12, y + 12));
    });

    const box = page.locator("#script a:visible").nth(3);
    const card = page.locator(await box.getAttribute("href"));
    await box.click();
    assert.ok(await onScreen(card));

    const wording = card.locator("li a").nth(1);
    const writeUp = page.locator(await wording.getAttribute("href"));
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

    await box.click();
    assert.ok(await onScreen(card), "a link must lead to an event that the search hid");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(complaints, []);
  });
}
