// Photographs a report's events: node picture.mjs REPORT PNG
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.mjs";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1000, height: 720 } });
await page.goto(pathToFileURL(argv[2]).href + "#events");
await page.screenshot({ path: argv[3] });
await browser.close();
