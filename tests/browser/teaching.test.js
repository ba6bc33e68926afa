// Teaching, correcting and forgetting a wording, and trusting an object.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { scene as anyScene } from "./steps.js";
import { downloaded, drop, press, sees } from "./support.js";

const viewer = (...lines) => lines.map((line) => `[2025/03/14 20:00]  ${line}\n`).join("");
const OPENING = ["Ann Lee (ann.lee): ready", "Bob Ray (bob.ray): ready", "Mira (mira.k): (fight Ann vs Bob)"];

const scene = (name, lines, play) =>
  anyScene(name, { args: ["chat.txt", "--no-browser"], files: { "chat.txt": viewer(...OPENING, ...lines) } }, play);

async function state(page, who, face, varies) {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Who rolled").fill(who);
  await dialog.getByLabel("Face", { exact: true }).fill(face);
  if (varies) {
    await dialog.locator("summary").click();
    await dialog.getByLabel("Words that differ").fill(varies);
  }
  await press(page, "Show what it matches");
}

scene("a stalled fight offers to learn dice named after each player, for the community", [], async (run) => {
  const { page, path, restart } = run;
  await drop(page, "#table", "Club.yaml", "version: 1\nmoderators: [Mira]\n");
  await sees(page, "Club", "#read-as");
  assert.equal(await page.locator("#unread-dice").textContent(), "");
  appendFileSync(path("chat.txt"), viewer("IM: Bob: pay me 50", "Ann's Dice: Result: 71", "Bob's Dice: Result: 33"));
  await sees(page, "Ann's Dice: Result: 71", "#unread-dice");
  await press(page, "Teach this wording");
  await state(page, "Ann", "71");
  await sees(page, "rolls by Ann (1 line), Bob (1 line)");
  await press(page, "Save the wording");
  await sees(page, "Ann Lee is up");
  await restart();
  await sees(page, "Ann Lee is up");
  await press(page, "Logs");
  assert.match(await downloaded(page, "Export"), /Result: \{face\}/);
});

const TALK = ["Ann Lee (ann.lee): ((brb 2 min))", "Bob Ray (bob.ray): 3 left", "Mira (mira.k): we start at 9"];

scene("talk with a number in it is not offered as dice", TALK, async ({ page, path }) => {
  await sees(page, "Initiative", "#turn");
  assert.equal(await page.locator("#unread-dice").textContent(), "");
  appendFileSync(path("chat.txt"), viewer("Orb: Ann Lee (ann.lee) tries luck, 71"));
  await sees(page, "tries luck, 71", "#unread-dice");
});

const REASONS = ["Orb: Ann Lee (ann.lee) tries luck, 71", "Orb: Bob Ray (bob.ray) tries wits, 33"];

scene("warns of a wording that fits one person, corrects it, and forgets it", REASONS, async ({ page, restart }) => {
  await press(page, "Teach this wording");
  await state(page, "Ann", "71");
  await sees(page, "only one person");
  await press(page, "Save the wording");
  await sees(page, "Waiting for Bob Ray");
  await restart();
  await press(page, "Teach a wording");
  await press(page, "Correct {who} tries luck, {face}");
  await sees(page, "takes the place of");
  await state(page, "Ann", "71", "luck");
  await press(page, "Save the wording");
  await sees(page, "Ann Lee is up");

  await press(page, "Teach a wording");
  await press(page, "Forget {who} tries {reason}, {face}");
  await sees(page, "Initiative", "#turn");
  assert.deepEqual(await page.locator("#learnt code").allTextContents(), ["Orb"]);
  await press(page, /^Bring back/);
  await sees(page, "Ann Lee is up");
});

const ANNOUNCED = [
  "Bob Ray (bob.ray): Ann Lee rolls a 1d100: 2",
  "Dice (HUD): Ann Lee rolls a 1d100: 71",
  "Dice (HUD): Bob Ray rolls a 1d100: 33",
];

scene("offers to trust an object, and never a player", ANNOUNCED, async ({ page, restart }) => {
  await sees(page, "announced rolls for others");
  assert.deepEqual(await page.locator("#unread-dice button").allTextContents(), ["Trust Dice (hud)"]);
  await press(page, /^Trust/);
  await sees(page, "Ann Lee is up");
  await press(page, "Take back");
  await press(page, /^Trust/);
  await sees(page, "Ann Lee is up");
  await restart();
  await sees(page, "Ann Lee is up");
});
