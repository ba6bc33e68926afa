// The live controls, off the straight path: lagging behind the chat, taking back, changing the roster, several tabs.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { corrections, field, hitPoints, scene, watching } from "./steps.js";
import { coh, drop, press, sees } from "./support.js";

const HELLO = ["Ann: hi", "Bob: hi", "Cid: hi", "Elder Maud: hi"];
const OPENING = ["Mira: (fight Ann vs Bob)", "Ann: (rolled 5)", "Bob: (rolled 2)"];
const HIT = ["Ann: (ranged Bob) (rolled 6)", "Bob: (rolled 1)"];

const say = ({ path }, ...lines) => appendFileSync(path("log.txt"), coh(...lines));
const counts = (page, count) => page.locator("#correction-count", { hasText: new RegExp(`^${count}$`) }).waitFor();
const sideOf = (page, name, side) => page.locator(".card", { hasText: name }).getByText(`Side ${side}`).waitFor();
const findings = (page) => page.locator(".entry.finding").allTextContents();

/** Enters each die, as in "Ann 6", once the one before is saved. */
async function enter(page, ...dice) {
  for (const die of dice) {
    const before = Number(await corrections(page));
    await press(page, die.replace(/ (\d+)$/, " rolled $1"));
    await counts(page, before + 1);
  }
}

async function setSides(page, sides, how = "Change this fight") {
  await press(page, "Roster");
  for (const [name, side] of Object.entries(sides)) await field(page, `Side of ${name}`).selectOption(String(side));
  await press(page, how);
}

/** A duel that is started from the page, whose dice are all entered. Ann has hit Bob. */
async function enteredDuel(run, sides = { Ann: 1, Bob: 2 }, initiative = ["Ann 5", "Bob 2"]) {
  await sees(run.page, "No fight yet");
  await setSides(run.page, sides, "Start a new fight");
  await counts(run.page, 1);
  await enter(run.page, ...initiative);
  say(run, "Ann: (ranged Bob)");
  await sees(run.page, "for (ranged Bob)", "#needed");
  await enter(run.page, "Ann 6", "Bob 1");
  await hitPoints(run.page, "Bob", 9);
}

async function addBoss(page, name, controller, figures = {}) {
  await press(page, "Add a boss");
  await field(page, /^Name$/).fill(name);
  await field(page, "Run by").fill(controller);
  for (const [label, value] of Object.entries(figures)) await field(page, label).first().fill(value);
  await press(page, "Add the boss");
}

for (const how of ["Change this fight", "It was so from the start"]) {
  scene(`taking back "${how}" leaves the duel as it stood`, watching(...HELLO), async (run) => {
    const { page } = run;
    await enteredDuel(run);
    await setSides(page, { Cid: 2 }, how);
    await sideOf(page, "Cid", 2);
    await press(page, "Take back");
    await page.locator(".card", { hasText: "Cid" }).waitFor({ state: "detached" });
    await hitPoints(page, "Bob", 9);
    await sees(page, "Bob is up");
  });
}

scene("new sides, latecomers and leavers keep the state of play", watching(...HELLO), async (run) => {
  const { page } = run;
  await enteredDuel(run, { Ann: 1, Bob: 2, Cid: 2 }, ["Ann 5", "Bob 2", "Cid 1"]);
  await setSides(page, { Cid: 1, "Elder Maud": 4 });
  await sideOf(page, "Cid", 1);
  await sideOf(page, "Elder Maud", 4);
  await setSides(page, { Ann: 0 });
  await sees(page, "left", "#cards");
  await setSides(page, { Ann: 2 });
  await sideOf(page, "Ann", 2);
  assert.equal(await page.locator(".card.fallen").count(), 0);
  await hitPoints(page, "Bob", 9);
  await sees(page, "Bob is up");
  assert.deepEqual(await findings(page), []);
});

scene("sides that were wrong from the start keep the entered dice", watching(...HELLO), async (run) => {
  await enteredDuel(run, { Ann: 1, Bob: 2, Cid: 2 }, ["Ann 5", "Bob 2", "Cid 1"]);
  await setSides(run.page, { Cid: 1 }, "It was so from the start");
  await sees(run.page, "A fight opens: Ann, Cid vs Bob", "#beats");
  await hitPoints(run.page, "Bob", 9);
});

const WOLF = [...HELLO, "Mira: (fight Ann, Bob vs Wolf)", "Ann: (rolled 2)", "Bob: (rolled 1)"];
scene(
  "a boss that the fight has named gets its card, and its controller by part of her name",
  watching(...WOLF, "Elder Maud: (rolled 6)"),
  async (run) => {
    const { page } = run;
    await hitPoints(page, "Wolf", 10);
    await addBoss(page, "Wolf", "Mord", { "Hit points": "8" });
    await sees(page, "Nobody called Mord", "#boss-dialog");
    await field(page, "Run by").fill("Maud");
    await press(page, "Add the boss");
    await sees(page, "8 / 8", "#cards");
    say(run, "Elder Maud: (ranged Ann) (rolled 6)", "Ann: (rolled 1)");
    await hitPoints(page, "Ann", 9);
    assert.deepEqual(await findings(page), []);
  },
);

scene("a boss keeps its card when the sides change", watching(...HELLO, ...OPENING, ...HIT), async ({ page }) => {
  await hitPoints(page, "Bob", 9);
  await addBoss(page, "Wolf", "Elder Maud", { "Hit points": "8" });
  await sideOf(page, "Wolf", 3);
  await setSides(page, { Wolf: 2 });
  await sideOf(page, "Wolf", 2);
  await sees(page, "8 / 8", "#cards");
});

scene("a defence that is entered late is still the defence", watching(...OPENING, "Ann: (ranged Bob)"), async (run) => {
  const { page } = run;
  await enter(page, "Ann 6");
  say(run, "Bob: (ranged Ann)", "Ann: (debuff Bob)");
  await sees(page, "Ann (debuff Bob)", "#held");
  await hitPoints(page, "Bob", 10);
  assert.deepEqual(await findings(page), []);
  await enter(page, "Bob 1");
  await sees(page, "Ann hits Bob from range: 6 against 1");
  await enter(page, "Ann 2", "Bob 5");
  await sees(page, "Bob hits Ann from range: 5 against 2");
  await sees(page, "for (debuff Bob)", "#needed");
  assert.deepEqual(await findings(page), []);
});

scene(
  "a moderator who starts three posts behind enters every die from the top",
  watching(OPENING[0], "Ann: (ranged Bob)", "Bob: (ranged Ann)", "Ann: (ranged Bob)"),
  async ({ page }) => {
    await enter(page, "Ann 3", "Bob 3");
    await sees(page, "Initiative: a tie", "#turn");
    await enter(page, "Bob 1", "Ann 4", "Ann 6", "Bob 1");
    await press(page, "Skip");
    await sees(page, "No roll by Bob was seen");
    await enter(page, "Ann 5", "Bob 2");
    await hitPoints(page, "Bob", 8);
  },
);

scene("a die that is voided or taken back is asked for again", watching(...HELLO), async (run) => {
  const { page } = run;
  await enteredDuel(run);
  say(run, "Bob: (ranged Ann)");
  await sees(page, "for (ranged Ann)", "#needed");
  await enter(page, "Bob 4", "Ann 3");
  await press(page, /\(as Bob\) \(rolled 1\)/);
  await press(page, "Void the move");
  await sees(page, "for (ranged Bob)", "#needed");
  assert.deepEqual(await findings(page), []);
  await enter(page, "Bob 6");
  await sees(page, "Bob hits Ann from range: 4 against 3");
  await hitPoints(page, "Bob", 10);

  await press(page, /^Corrections/);
  await page.locator(".correction", { hasText: "(as Ann) (rolled 5)" }).getByRole("button").click();
  await page.keyboard.press("Escape");
  await sees(page, "for initiative", "#needed");
  await enter(page, "Ann 6");
  await hitPoints(page, "Ann", 9);
  assert.deepEqual(await findings(page), []);
});

scene("a tie-break does not slide into the place of the die before it", watching(OPENING[0]), async ({ page }) => {
  await enter(page, "Ann 3", "Bob 3", "Bob 6", "Ann 1");
  await press(page, /\(as Bob\) \(rolled 3\)/);
  await press(page, "Void the move");
  await counts(page, 3);
  await enter(page, "Bob 3");
  await sees(page, "Initiative: Bob 3 then 6, Ann 3 then 1");
  await press(page, /\(as Ann\) \(rolled 1\)/);
  await field(page, "Tags").fill("(as Ann) (rolled 6)");
  await press(page, "Change the move");
  await sees(page, "Initiative: a tie", "#turn");
  await press(page, "Take back");
  await sees(page, "Bob is up");
});

scene("a dropped log is in doubt until its dice are entered", {}, async ({ page }) => {
  await drop(page, "#drop", "night.txt", coh(...OPENING, "Ann: (ranged Bob)", "Bob: (ranged Ann)"));
  await enter(page, "Ann 6");
  await sees(page, "not reliable", "#turn");
  await enter(page, "Bob 1");
  await hitPoints(page, "Bob", 9);
});

scene("posts with no tag get their entered dice in turn", watching(OPENING[0]), async (run) => {
  const { page } = run;
  await enter(page, "Ann 5", "Bob 2");
  say(run, "Ann: She fires a dart at him from across the room.", "Bob: He shoots back at her with his old pistol.");
  await sees(page, "for the post on line 2", "#needed");
  await enter(page, "Ann 6", "Bob 1");
  await hitPoints(page, "Bob", 9);
  await enter(page, "Bob 5", "Ann 2");
  await hitPoints(page, "Ann", 9);
  await press(page, /\(as Bob\) \(rolled 1\)/);
  await press(page, "Void the move");
  await sees(page, "for (ranged Bob), line 2", "#needed");
  await enter(page, "Bob 3");
  await sees(page, "Bob hits Ann from range: 5 against 2");
  assert.deepEqual(await findings(page), []);
});

const UNTAGGED = [
  "Ann: ((dice combat? 10 hp, roll init))",
  "Ann: ((got a 6))",
  "Bob: ((2))",
  "Ann fires a dart at him. ((5))",
  "Bob: ((3))",
  "Bob shoots back at her. ((4))",
];
scene("Skip in an untagged fight declines the defender's roll", watching(...UNTAGGED), async ({ page }) => {
  await sees(page, "Waiting for Ann to roll");
  await press(page, "Skip");
  await sees(page, "4 against no roll", "#beats");
  await hitPoints(page, "Ann", 9);
});

scene("a double click on a form's button saves one correction", watching(...HELLO, ...OPENING), async ({ page }) => {
  const forms = [
    ["Hit points", "Hit points", "7", "Set hit points"],
    ["Other move", "Tags", "(skip)", "Enter the move"],
    ["Enter a roll", "Face", "3", "Enter the roll"],
  ];
  for (const [done, [opens, label, value, submits]] of forms.entries()) {
    await press(page, opens);
    await field(page, label).first().fill(value);
    // The second click comes after the first is saved, and finds the same button under the pointer.
    const control = page.getByRole("dialog").getByRole("button", { name: submits });
    const [handle, dialog] = [await control.elementHandle(), await page.getByRole("dialog").elementHandle()];
    await control.click();
    await counts(page, done + 1);
    await dialog.evaluate((dialog) => dialog.showModal());
    await handle.dispatchEvent("click", { detail: 2 });
    await page.keyboard.press("Escape");
  }
  await press(page, "Skip");
  await sees(page, "Bob's turn is skipped", "#beats");
  assert.equal(await corrections(page), "4");
});

scene("a die that someone else has just entered is refused", watching(OPENING[0]), async ({ page }) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "for initiative", "#needed");
  await other.route("**/api/ask*", () => {});
  await enter(page, "Ann 3", "Bob 3");
  await press(other, "Ann rolled 6");
  await sees(other, "no longer needed", "#toast");
  assert.equal(await corrections(page), "2");
});

scene("the overlay follows the fight that is picked", watching(...OPENING, "Mira: (fight Cid vs Dee)"), async (run) => {
  const [{ page }, overlay] = [run, await run.overlay()];
  await hitPoints(overlay, "Cid", 10);
  await page.getByLabel("Fight", { exact: true }).selectOption("1");
  await hitPoints(overlay, "Ann", 10);
  for (const view of [page, overlay]) await view.reload();
  say(run, ...HIT);
  for (const view of [page, overlay]) await hitPoints(view, "Bob", 9);
  await page.getByLabel("Fight", { exact: true }).selectOption("2");
  await hitPoints(overlay, "Cid", 10);
  say(run, "Mira: (fight Eve vs Fay)");
  await hitPoints(overlay, "Eve", 10);
});

scene("seven tabs and seven overlays all work, whichever is closed", watching(...OPENING), async (run) => {
  const [tabs, overlays] = [[run.page], [await run.overlay()]];
  while (tabs.length < 7) {
    tabs.push(await run.page.context().newPage());
    await tabs.at(-1).goto(run.page.url());
    overlays.push(await run.overlay());
  }
  await press(tabs[2], "Skip");
  for (const view of [...tabs, ...overlays]) await sees(view, "Bob is up");
  for (const views of [tabs, overlays]) await views.pop().close();
  await press(tabs[0], "Skip");
  for (const view of [...tabs, ...overlays]) await sees(view, "Ann is up");
});

scene("dice are entered from the keyboard alone", watching(OPENING[0]), async (run) => {
  const { page } = run;
  const isFocused = (name) => page.locator(`[aria-label="Roll for ${name}"]:focus`).waitFor();
  await press(page, "Ann rolled 5");
  await isFocused("Bob");
  await page.keyboard.press("2");
  await sees(page, "Ann is up");
  say(run, "Ann: (ranged Bob)");
  for (const [name, face] of Object.entries({ Ann: "6", Bob: "1" })) {
    await isFocused(name);
    await page.keyboard.press(face);
  }
  await hitPoints(page, "Bob", 9);
});

scene("says what Undo also takes back, and when a figure is capped", watching(...OPENING, ...HIT), async ({ page }) => {
  await press(page, "Hit points");
  await field(page, "Fighter").selectOption("Bob");
  await field(page, "Hit points").first().fill("50");
  await press(page, "Set hit points");
  await sees(page, "capped at their full 10", "#toast");
  await press(page, "Undo");
  await sees(page, "also takes back the change to Bob's hit points", "#toast");
});

scene("what cannot be used is disabled", watching(), async (run) => {
  const { page } = run;
  const are = async (state, ...names) => {
    for (const name of names)
      await page.getByRole("button", { name, exact: true, disabled: state === "off" }).waitFor();
  };
  await are("off", "Roster", "Add a boss", "Skip", "Undo");
  say(run, ...OPENING);
  await are("on", "Roster", "Skip");
  await are("off", "Undo");
  say(run, ...HIT, "Mira: (end fight)");
  await are("on", "Undo");
  await are("off", "Skip", "Enter a roll");
});

scene("a report is copied within the click, though it comes later", watching(...OPENING, ...HIT), async ({ page }) => {
  await press(page, "Report and overlay");
  await sees(page, "If OBS started before", "#share-dialog");
  await page.evaluate(() => {
    // As Safari does, refuse a copy that begins once the click is over.
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
    navigator.clipboard.write = (items) =>
      window.event?.type === "click" ? write(items) : Promise.reject(new Error("refused"));
  });
  await press(page, "Copy for Discord");
  await sees(page, "Copied", "#toast");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /Ann/);
});
