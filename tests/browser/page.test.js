// Drives the pages of `rastertime report` in headless Chromium. RASTERTIME and CHROMIUM name the two programs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL, URL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "rastertime-"));
let browser;

before(async () => {
  cpSync(fileURLToPath(new URL("programs", import.meta.url)), folder, { recursive: true });
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Makes the page and opens it. When the test ends, there must have been no error and no request. */
async function open(t, source, options = [], viewport = { width: 1366, height: 800 }) {
  const output = join(folder, "report.html");
  const command = ["report", source, "--input", "none", "--frames", "40", "-o", output, ...options];
  const { status, stderr } = spawnSync(process.env.RASTERTIME, command, { cwd: folder, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, stderr);
  assert.ok(statSync(output).size < 2e6);
  const page = await browser.newPage({ viewport });
  const url = pathToFileURL(output).href,
    troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()));
  page.on("request", (request) => request.url() === url || troubles.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  await page.waitForSelector("body[data-ready]");
  return page;
}

/** The number of the line with this comment. */
function lineOf(source, mark) {
  return (
    readFileSync(join(folder, source), "utf8")
      .split("\n")
      .findIndex((text) => text.endsWith(`; ${mark}`)) + 1
  );
}

/** Where a cell lies in the canvas, whose rulers take 32 and 20 pixels, when it shows `width` by `height` cells. */
async function positionOf(page, [width, height], column, line) {
  const box = await page.locator("#stage").boundingBox();
  return { x: 32 + ((column + 0.5) * (box.width - 32)) / width, y: 20 + ((line + 0.5) * (box.height - 20)) / height };
}

async function chosenLine(page) {
  return Number(await page.locator(".row[aria-selected]").getAttribute("data-line"));
}

function row(page, source, mark) {
  return page.locator(`.row[data-line="${lineOf(source, mark)}"]`);
}

async function stagePixel(page, { x, y }) {
  await page.evaluate("new Promise(requestAnimationFrame)");
  return page.locator("#stage").evaluate(
    (canvas, at) => {
      const copy = canvas.cloneNode().getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return [...copy.getImageData(...at, 1, 1).data];
    },
    [x, y],
  );
}

const ATARI = [76, 262],
  AMIGA = [234, 313];

test("2600: a pixel leads to its line and its writes, and a line to where it ran", async (t) => {
  const page = await open(t, "bars.asm"),
    stage = page.locator("#stage");
  await stage.hover({ position: await positionOf(page, ATARI, 31, 100) });
  assert.equal(await chosenLine(page), lineOf("bars.asm", "cycles 29-34"));
  assert.match(await page.textContent("#inspector"), /Line 100, cycle 31.*inc Spare/);
  assert.match(
    await page.textContent("#inspector table"),
    new RegExp(`^COLUBK\\$..line 100, cycle 3bars.asm:${lineOf("bars.asm", "colour")}$`),
  );

  await stage.click({ position: await positionOf(page, ATARI, 60, 120) });
  await stage.hover({ position: await positionOf(page, ATARI, 31, 100) });
  await page.hover("h1");
  assert.equal(await chosenLine(page), lineOf("bars.asm", "next line"));
  assert.match(await page.textContent("#inspector"), /Line 120, cycle 60.*held by WSYNC/);

  await row(page, "bars.asm", "cycles 29-34").hover();
  assert.match(await page.textContent("#lit"), /192 runs, 960 cycles/);
  assert.ok((await stagePixel(page, await positionOf(page, ATARI, 31, 150))).every((level) => level > 220));
  assert.ok((await stagePixel(page, await positionOf(page, ATARI, 50, 150))).some((level) => level < 160));
  assert.deepEqual(await row(page, "bars.asm", "cycles 29-34").locator(".cycles, .ends").allTextContents(), [
    "5",
    "34",
  ]);
  assert.equal(await row(page, "bars.asm", "next line").locator(".mark.proved").count(), 1);
  assert.match(await page.textContent("#rom"), /Shades/);
});

test("2600: the keyboard moves the beam and the line, at any zoom", async (t) => {
  const page = await open(t, "bars.asm");
  await page.locator("#stage").click({ position: await positionOf(page, ATARI, 31, 100) });
  for (const key of ["+", "+", "+", "+", "+", "Shift+ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight"])
    await page.keyboard.press(key);
  assert.match(await page.textContent("#inspector"), /Line 110, cycle 34/);
  assert.equal(await chosenLine(page), lineOf("bars.asm", "cycles 29-34") + 1);
  await page.focus("#source");
  await page.keyboard.press("ArrowUp");
  assert.match(await page.textContent("#inspector"), /cycle 29.*inc Spare/);
});

test("2600: a finding shows the pixels that the check counted", async (t) => {
  const page = await open(t, "bars.asm", ["-DFAULT"]);
  const [, pixels] = /(\d+) pixels differ on/.exec(await page.textContent(".finding ul"));
  const captions = await page.locator(".finding figcaption").allTextContents();
  assert.deepEqual(
    captions.map((text) => text.replace(",", "")),
    ["As it is", "Without the fault", `${pixels} pixels differ`],
  );
  await page.click(".finding .link");
  assert.equal(await chosenLine(page), lineOf("bars.asm", "fault"));
});

test("Amiga: slots have their users, and pixels lead to the copper's lines", async (t) => {
  const page = await open(t, "blit.s"),
    stage = page.locator("#stage");
  await stage.hover({ position: await positionOf(page, AMIGA, 55, 140) });
  assert.match(await page.textContent("#inspector"), /Line 140, slot 55.*waiting/);
  await stage.click({ position: await positionOf(page, AMIGA, 55, 140) });
  assert.ok(Math.abs((await chosenLine(page)) - lineOf("blit.s", "wait")) <= 2);
  assert.match(await page.textContent("#inspector table"), /^COLOR00\$0F80line 128, slot \d+, copper/);
  await page.click("#inspector table .link");
  assert.equal(await chosenLine(page), lineOf("blit.s", "orange"));
  assert.match(await page.textContent("#lit"), /1 copper move/);

  await row(page, "blit.s", "divide").click();
  assert.match(await page.textContent("#inspector"), /divu/);
  const slots = Object.fromEntries(
    await page
      .locator("#bus .card:last-child tr")
      .evaluateAll((rows) => rows.map(({ cells }) => [cells[0].textContent, cells[2].textContent])),
  );
  // One plane of 20 words by 256 lines, a copy of 20 words by 64, and four refreshes a line.
  assert.deepEqual([slots.bitplanes, slots.blitter, slots.refresh], ["5,120", "2,560", "1,252"]);
});

test("Amiga: a frame on the chart can be opened", async (t) => {
  const page = await open(t, "blit.s", ["-DFAULT=1"]);
  assert.match(await page.textContent("#verdict"), /1 error/);
  await page.click(".chips button:last-child");
  assert.match(await page.locator("#exhibit option:checked").textContent(), /Frame 40/);
  await page.click(".pin.fault");
  assert.match(await page.locator("#exhibit option:checked").textContent(), /frame-overrun/);
});

test("markup in a source and in its name stays text", async (t) => {
  const nasty = `</script></pre><img src=x onerror=alert(1)> "'\`\${x} <!-- &amp; @data@ é`,
    name = `<b>"a'&.asm`;
  writeFileSync(join(folder, name), readFileSync(join(folder, "bars.asm"), "utf8").replace("; fault", `; ${nasty}`));
  const page = await open(t, name, ["-DFAULT"]);
  assert.equal(await page.textContent("h1"), name);
  for (const place of [".row[aria-selected] .text", ".finding pre", "#plain"])
    assert.ok((await page.textContent(place)).includes(nasty), place);
  assert.equal(await page.locator("img").count(), 0);
});

test("a long source is built as it comes into view", async (t) => {
  writeFileSync(join(folder, "long.asm"), "; far\n".repeat(20000) + readFileSync(join(folder, "bars.asm"), "utf8"));
  const page = await open(t, "long.asm", ["-DFAULT"]);
  assert.equal(await chosenLine(page), lineOf("long.asm", "fault"));
  assert.ok((await page.locator(".row").count()) < 1000);
  await page.locator("#source").evaluate((source) => source.scrollTo(0, source.scrollHeight / 2));
  await page.waitForSelector('.row[data-line="10030"]');
});

test("nothing is wider than a phone, and the theme can be changed", async (t) => {
  for (const source of ["bars.asm", "blit.s"]) {
    const page = await open(t, source, ["-DFAULT=1"], { width: 360, height: 740 });
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.click("#theme");
    assert.notEqual(await background(), light);
  }
});
