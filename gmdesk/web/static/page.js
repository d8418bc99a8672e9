// Follows the game, and sends what the player does. templates/parts.html explains the attributes.

const PARTS_EVENT = "event: parts\ndata: ";
const SILENCE = 40_000; // The server sends a heartbeat every 15 seconds.
const LONGEST_PAUSE = 5_000;
const PAUSE_WHEN_REPLACED = 30_000;
const REQUEST_PATIENCE = 6_000;
const RESEND_FOR = 60_000; // Any later, and the table has moved on.
const DOUBLE_TAP = 700;
const REPLY_SHOWN = 9_000;
const RESULT_AWAITED = 2_000;
const PAGE_TURN = 12_000;
const SMALLEST_FIT = 0.45;
const ORDER_LAYOUTS = [[1, 34], [2, 58], [3, 68], [4, 72]]; // Columns, and hundredths of the width.

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const ownName = () => document.querySelector("[data-title]").dataset.title;
const isTv = document.body.classList.contains("tv");

// Updates

/** Changes only what differs, so that typing, choices, focus and scrolling all survive. */
function morph(old, wanted) {
  const spare = [...old.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    const at = spare.findIndex((each) => kindOf(each) === kindOf(node));
    return [at < 0 ? null : spare.splice(at, 1)[0], node];
  });
  spare.forEach((node) => node.remove());
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
    if (kept instanceof Element) morphElement(kept, node);
    else if (kept && kept.data !== node.data) kept.data = node.data;
  }
}

const SCRIPTS_OWN = ["open", "disabled", "data-real", "hidden"];
const kindOf = (node) => `${node.nodeName} ${node.dataset?.key}`;

function morphElement(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (SCRIPTS_OWN.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-own")) morph(old, wanted);
}

function apply(parts) {
  const focused = document.activeElement;
  const around = focused.closest("[tabindex='-1']");
  const [newsBefore, signalsBefore] = [news(), signals()];
  for (const [id, html] of Object.entries(parts)) {
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    if (byId(id)) morph(byId(id), wanted.content);
    if (id === "shown") startPaging();
  }
  if (document.activeElement !== focused) {
    (focused.isConnected ? focused : around)?.focus({ preventScroll: true });
  }
  const fresh = without(news(), newsBefore);
  const own = noteOwnResult(fresh); // The reply reads that one out.
  announce(fresh.filter((each) => each !== own));
  const raised = without(signals(), signalsBefore);
  const isGentle = raised.every((each) => "gentle" in each);
  if (raised.length) vibrate(isGentle ? 80 : [200, 100, 200]);
  if (!isGentle) chime();
  // Whatever has changed may have changed their dice too.
  all("form[data-real]").forEach((form) => (form.askedAbout = null));
  refresh();
}

/** All that the script adds to what the server has drawn. */
function refresh() {
  const urgent = new Set(all("[data-signal]").map((each) => each.dataset.signal).reverse());
  document.title = [...urgent, ownName()].join(" · ");
  // A picture that was on its way when the connection failed is asked for again.
  for (const picture of all("img")) if (picture.complete && !picture.naturalWidth) picture.src += "";
  if (isTv) return fit();
  all(".row.pc").forEach((row) => row.classList.toggle("you", row.dataset.key === ownName()));
  // The order may be behind the dock, so a target says how it looks.
  const hurt = new Map(all(".row:not([data-health='unhurt'])").map(({ dataset }) => [dataset.key, dataset.health]));
  for (const name of all("[data-option] + span")) {
    if (hurt.get(name.textContent)) name.dataset.health = hurt.get(name.textContent);
    else delete name.dataset.health;
  }
  all("form").forEach(layOut);
  markUnread();
}

// What is new

const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const notes = (selector, read) => all(selector).map((each) => ({ ...each.dataset, text: read(each) }));
const news = () => notes("[data-news]", (each) => squeezed(each.dataset.news || each.textContent));
const signals = () => notes("[data-signal]", (each) => each.dataset.ask ?? each.dataset.news);

/** Each of `before` cancels one of `now`, so a result that repeats an earlier one is still new. */
function without(now, before) {
  const left = before.map((each) => each.text);
  return now.filter(({ text }) => {
    const at = left.indexOf(text);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}

function announce(items) {
  // After a long sleep there is too much to read out, and the page starts with what matters most.
  for (const { text } of items.slice(0, 6)) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    byId("announcer").append(line);
    setTimeout(() => line.remove(), REPLY_SHOWN);
  }
}

function vibrate(pattern) {
  // A browser complains if a page that nobody has touched tries this.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
}

/** An iPhone does not vibrate for a page, so it chimes unless its player says otherwise. */
let audio;

function wakeAudio() {
  // A browser lets a page make sounds only once it has been touched.
  if (!byId("sound")?.checked || !window.AudioContext) return;
  audio = audio ?? new AudioContext();
  audio.resume();
}

function chime() {
  if (!audio || !byId("sound")?.checked) return;
  [660, 880].forEach((frequency, index) => {
    const [tone, gain, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + 0.16 * index];
    tone.frequency.value = frequency;
    gain.gain.setValueAtTime(0.25, at);
    gain.gain.exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  });
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Without storage it lasts until the page is closed.
  }
}

/** The phone remembers what was read by a short digest, and so stores no link and no secret. */
function digest(text) {
  let sum = 0;
  for (const letter of text) sum = (Math.imul(sum, 31) + letter.codePointAt(0)) | 0;
  return sum.toString(36);
}

const READ_KEY = `read ${digest(location.pathname)}`;
const read = new Set(recall(READ_KEY));
let unreadCount = Infinity;

function markUnread() {
  if (emptied) return;
  const mark = (each) => digest(each.dataset.key + each.dataset.news);
  const unread = all("[data-unread]").filter((each) => !read.has(mark(each)));
  if (unread.length > unreadCount) vibrate(120);
  const looking = location.hash === "#journal" && !document.hidden;
  unreadCount = looking ? 0 : unread.length;
  byId("unread").hidden = !unreadCount;
  if (!unread.length) return;
  const others = unread.length > 1 ? `${unread.length} new` : "New";
  byId("unread").textContent = `${others} · ${unread[0].dataset.unread}`;
  if (!looking) return;
  all(".fresh").forEach((each) => each.classList.remove("fresh"));
  for (const each of unread) {
    each.classList.add("fresh");
    read.add(mark(each));
  }
  unread[0].scrollIntoView({ block: "nearest" });
  remember(READ_KEY, [...read]);
}

// The stream

let stream;
let nextTry;
let failures = 0;
let emptied = false;

function showConnection(text) {
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
  document.body.classList.toggle("cut-off", text !== "");
}

/** An EventSource would hide the status of a refusal, and give up for good after one. */
async function follow() {
  stream?.abort();
  stream = undefined;
  clearTimeout(nextTry);
  // A browser allows six connections to one host, and its hidden tabs must not use them up.
  if (document.hidden) return;
  const mine = (stream = new AbortController());
  const expectWithin = (wait) => {
    clearTimeout(nextTry);
    nextTry = setTimeout(() => mine.abort(), wait);
  };
  let replaced = false;
  try {
    expectWithin(REQUEST_PATIENCE);
    const response = await fetch("events", { signal: mine.signal, cache: "no-store" });
    replaced = response.status === 404;
    // An undo may bring back the PC whose link it was.
    if (emptied && response.ok) location.reload();
    for await (const event of response.ok ? eventsIn(response) : []) {
      expectWithin(SILENCE);
      if (event.startsWith(PARTS_EVENT)) apply(JSON.parse(event.slice(PARTS_EVENT.length)));
      failures = 0;
      showConnection("");
    }
  } catch {
    // Every kind of failure is met in the same way.
  }
  if (stream !== mine) return;
  mine.abort();
  clearTimeout(nextTry);
  // The first failure is soon tried again, and often mends before anyone need know.
  if (replaced) emptyThePage();
  else if (failures) showConnection("Cut off from the desk. Trying again…");
  const pause = replaced ? PAUSE_WHEN_REPLACED : Math.min(500 + 700 * failures, LONGEST_PAUSE);
  failures += 1;
  nextTry = setTimeout(follow, pause);
}

/** Whoever holds a replaced link must not keep the sheet and the whispers that it showed. */
function emptyThePage() {
  emptied = true;
  document.title = "gmdesk";
  document.body.replaceChildren(byId("connection"));
  document.body.className = "gone";
  showConnection("This link no longer works. Ask the GM for your new one.");
}

async function* eventsIn(response) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = events.pop();
    yield* events;
  }
}

function followAgainOnWaking() {
  addEventListener("online", follow);
  addEventListener("offline", follow);
  addEventListener("pageshow", (event) => event.persisted && follow());
  document.addEventListener("visibilitychange", follow);
  // A laptop may wake with no event at all, but its clock has jumped.
  let lastTick = Date.now();
  setInterval(() => {
    if (Date.now() - lastTick > SILENCE && !document.hidden) follow();
    lastTick = Date.now();
  }, 2_000);
}

// Choices and real dice

const chosen = (form) => all("fieldset:not(:disabled) [data-option]:checked", form);
const isInView = (form) => !form.closest("details:not([open]), .panel:not(.open)");

/** Asks only the rows that go with the first choice, and has a field for each die. */
function layOut(form) {
  const first = form.querySelector("fieldset")?.querySelector(":checked")?.value;
  for (const row of all("[data-only-with]", form)) row.disabled = !row.dataset.onlyWith.split(" ").includes(first);
  const real = form.querySelector(".real");
  if (!real) return;
  if (!form.querySelector(".faces").dice) {
    showDice(form, [""]);
    real.open = usesRealDice;
  }
  form.toggleAttribute("data-real", real.open && !real.hidden);
  if (isInView(form) && !missingRow(form)) askWhichDice(form);
}

/** Only the desk knows what advantage, a slot or a prone target makes of a roll. */
async function askWhichDice(form) {
  const request = choicesOf(form);
  const text = JSON.stringify(request);
  if (form.askedAbout === text) return;
  form.askedAbout = text;
  const reply = await send({ ...request, id: newId(), which_dice: true }, () => form.askedAbout === text);
  if (form.askedAbout !== text || !reply?.ok) return;
  const isCalled = !reply.dice.length && form.dataset.ask; // Initiative may have only a total.
  form.querySelector(".real").hidden = !reply.dice.length && !isCalled;
  showDice(form, reply.dice.length ? reply.dice : [""]);
  layOut(form);
}

/** It keeps what has been typed, and the focus. */
function showDice(form, dice) {
  const faces = form.querySelector(".faces");
  if (faces.dice === dice.join("+") + "+") return;
  faces.dice = dice.join("+") + "+";
  const spare = [...faces.children];
  dice.forEach((die, index) => {
    const old = spare[index];
    if (old && (old.dataset.die === "dF") === (die === "dF")) nameDie(old, die, index);
    else if (old) old.replaceWith(dieField(die, index));
    else faces.append(dieField(die, index));
  });
  spare.slice(dice.length).forEach((field) => field.remove());
}

function dieField(die, index) {
  const field = byId(die === "dF" ? "fudge-die" : "die").content.firstElementChild.cloneNode(true);
  all("[type=radio]", field).forEach((face) => (face.name = `fudge${index}`));
  return nameDie(field, die, index);
}

function nameDie(field, die, index) {
  field.dataset.die = die;
  field.firstElementChild.textContent = die || `die ${index + 1}`;
  const named = die === "dF" ? field : field.lastElementChild;
  named.setAttribute("aria-label", `Die ${index + 1}${die && `, ${die}`}`);
  return field;
}

/** Moves on to the next die as soon as no further digit could belong to this one. */
function advance(input) {
  const field = input.closest("[data-die]");
  const sides = Number(field.dataset.die.slice(1));
  if (sides && input.value * 10 > sides) field.nextElementSibling?.querySelector("input").focus();
}

/** Throws the words to show, rather than let the desk roll for someone who meant not to. */
function realDice(form) {
  if (!form.hasAttribute("data-real")) return {};
  const fields = all("[data-die]", form);
  const typed = fields.map((field) => field.querySelector(":checked, [name=face]")?.value ?? "");
  while (typed[typed.length - 1] === "") typed.pop();
  const total = form.elements.total.value;
  if (total && typed.length) throw "Give each die or the total, but not both.";
  if (total) return { total: Number(total) };
  if (!typed.length) throw "Enter your dice, or close “I rolled real dice” to have the desk roll.";
  if (typed.includes("")) throw `Die ${typed.indexOf("") + 1} is empty.`;
  // Percentile dice show 00 for a hundred.
  const isHundred = (face, at) => face === "00" && /100|%/.test(fields[at].dataset.die);
  return { faces: typed.map((face, at) => (isHundred(face, at) ? 100 : Number(face))) };
}

// Requests

let sending = false;
let quietUntil = 0;
let unanswered = {};
let latest = { until: 0 }; // What has come of the player's last request.
let usesRealDice = false;
let replyTimer;

function showReply(text, kind) {
  Object.assign(byId("reply"), { textContent: text, className: kind });
  clearTimeout(replyTimer);
  if (kind !== "waiting") replyTimer = setTimeout(() => (byId("reply").textContent = ""), REPLY_SHOWN);
}

/** A result may come just before its reply or just after, and the Table may not be in view. */
function noteOwnResult(fresh) {
  const own = fresh.find((each) => each.result?.includes(ownName()));
  if (!own || latest.result || performance.now() > latest.until) return null;
  latest.result = own.result;
  if (latest.message) showOutcome();
  return own;
}

const showOutcome = () => showReply([latest.message, latest.result].filter(Boolean).join("\n"), "done");

const missingRow = (form) => all("[data-required]:not(:disabled)", form).find((row) => !row.querySelector(":checked"));

function choicesOf(form) {
  const { ask, offer } = form.dataset;
  const what = ask ? { type: "answer", ask } : { type: "offer", offer };
  return { ...what, options: chosen(form).map((each) => each.value) };
}

function requestFrom(form) {
  const missing = missingRow(form);
  missing?.scrollIntoView({ block: "nearest" });
  if (missing) throw `Choose first: ${missing.firstElementChild.textContent}.`;
  return { ...choicesOf(form), ...realDice(form) };
}

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function submit(form) {
  // The second half of a double tap may land after the reply, and on whatever has moved there.
  if (sending || performance.now() < quietUntil) return;
  let request;
  try {
    request = requestFrom(form);
  } catch (problem) {
    return showReply(problem, "refused");
  }
  // The desk may have had a request whose reply was lost, so to try it again keeps its id.
  const text = JSON.stringify(request);
  if (unanswered.text !== text) unanswered = { text, id: newId() };
  sending = true;
  latest = { until: Infinity };
  document.body.classList.add("sending");
  if (form.querySelector(".real:not([hidden])")) usesRealDice = "faces" in request || "total" in request;
  const reply = await send({ ...request, id: unanswered.id }, () => {
    showReply("Still sending…", "waiting");
    return true;
  });
  sending = false;
  document.body.classList.remove("sending");
  latest.until = reply?.ok ? performance.now() + RESULT_AWAITED : 0;
  if (!reply) return showReply("The desk has not answered. Tap again: it will count once.", "refused");
  unanswered = {};
  if (!reply.ok) return showReply(reply.message, "refused");
  latest.message = reply.message;
  showOutcome();
  quietUntil = performance.now() + DOUBLE_TAP;
  form.reset();
  if (form.closest("#acts") && !form.parentElement.hasAttribute("data-usual")) form.parentElement.open = false;
  layOut(form);
}

/** It is sent again for as long as `isStillWanted`. */
async function send(request, isStillWanted) {
  const giveUpAt = Date.now() + RESEND_FOR;
  for (let pause = 300; Date.now() < giveUpAt; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), REQUEST_PATIENCE);
    try {
      const response = await fetch("request", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal: patience.signal,
      });
      if (response.status === 404) return { ok: false, message: "This link no longer works." };
      if (response.status < 500 && response.status !== 429) return await replyIn(response);
    } catch {
      // It is sent again, with the same id.
    } finally {
      clearTimeout(timer);
    }
    if (!isStillWanted()) break;
    await new Promise((resume) => setTimeout(resume, pause));
  }
  return null;
}

async function replyIn(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return isJson ? response.json() : { ok: false, message: await response.text() };
}

// A seat's controls

function openTab() {
  const panels = all(".panel");
  const open = panels.find((panel) => `#${panel.dataset.tab}` === location.hash) ?? panels[0];
  panels.forEach((panel) => panel.classList.toggle("open", panel === open));
  all("nav a").forEach((link) => (link.ariaCurrent = link.hash === `#${open.dataset.tab}` ? "page" : null));
  return open;
}

function listenToThePlayer() {
  addEventListener("hashchange", () => {
    openTab().focus({ preventScroll: true });
    markUnread();
    const isAtTheTable = openTab().dataset.tab === "table";
    all("#acts > details").forEach((each) => (each.open = isAtTheTable && each.hasAttribute("data-usual")));
    all("form").forEach(layOut);
  });
  document.addEventListener("toggle", ({ target }) => {
    // The dock has room for one open offer.
    if (target.open && target.matches(".dock .offer")) {
      all(".dock details.offer").forEach((each) => (each.open = each === target));
    }
    all("form").forEach(layOut);
  }, { capture: true });
  document.addEventListener("visibilitychange", markUnread);
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.name === "face") advance(target);
    else if (target.matches("[data-option]")) layOut(target.form);
    else if (target.id === "sound") {
      remember("sound", target.checked);
      wakeAudio();
      chime();
    }
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    wakeAudio();
    if (target.matches(".another")) {
      const faces = target.form.querySelector(".faces");
      const die = faces.lastElementChild.dataset.die === "dF" ? "dF" : "";
      faces.appendChild(dieField(die, faces.children.length)).querySelector("input").focus();
    } else if (target.matches("fieldset:not([data-required]) [data-option][type=radio]")) {
      // A second tap takes an optional choice back, which a radio button cannot do by itself.
      const row = target.closest("fieldset");
      target.checked = row.picked !== target;
      row.picked = target.checked ? target : null;
      layOut(target.form);
    } else if (target.matches(".real:not([open]) > summary")) {
      // A phone raises its keypad only for a field that is focused during the tap itself.
      event.preventDefault();
      target.parentElement.open = true;
      layOut(target.closest("form"));
      target.parentElement.querySelector("input").focus();
    } else if (target.id === "reply") {
      target.textContent = "";
    }
  });
  document.addEventListener("reset", ({ target }) => {
    all("fieldset", target).forEach((row) => (row.picked = null));
  });
}

// The TV, which nobody can scroll

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
const isCut = (box) => overflows(box) || all(".row, .hero", box).some((each) => each.scrollWidth > each.clientWidth + 1);

/** The largest type at which one of the `arrangements` holds everything. */
function shrink(box, arrangements = [() => {}]) {
  box.classList.remove("tight");
  for (let size = 1; size >= SMALLEST_FIT; size -= 0.05) {
    box.style.setProperty("--fit", size);
    for (const arrange of arrangements) {
      arrange();
      if (!isCut(box)) return;
    }
  }
  box.classList.add("tight");
}

/** Older results give way first, then the dice of the newest, and then the type shrinks. */
function fit() {
  document.body.classList.toggle("has-picture", byId("picture").hasChildNodes());
  const [order, results] = [byId("order"), byId("results")];
  const [newest, ...older] = all(".report", results);
  const spare = [newest ? all(".detail", newest) : [], ...older.map((each) => [each])];
  all("[hidden]", results).forEach((each) => (each.hidden = false));
  results.style.removeProperty("--fit");
  // The party and the clocks come last on the page, but decide how much room the rest has.
  shrink(byId("party"));
  shrink(byId("clocks"));
  shrink(order, ORDER_LAYOUTS.map(([columns, width]) => () => {
    order.style.setProperty("--columns", columns);
    order.style.setProperty("--width", `${width}%`);
  }));
  while (spare.length && overflows(results)) spare.pop().forEach((each) => (each.hidden = true));
  shrink(results);
  shrink(byId("shown"));
}

let paging;

/** A new passage opens at its top, and has its whole time there. */
function startPaging() {
  byId("shown").scrollTop = 0;
  clearInterval(paging);
  paging = setInterval(turnPages, PAGE_TURN);
}

function turnPages() {
  for (const box of all("[data-fit]").filter(overflows)) {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atEnd ? 0 : box.scrollTop + 0.85 * box.clientHeight;
  }
}

// This came with the last of what the page needs.
if (CSS.supports("inset", "0")) byId("too-old").remove();
if (isTv) {
  addEventListener("resize", fit);
  document.addEventListener("load", fit, { capture: true });
  startPaging();
} else {
  byId("sound").checked = recall("sound") ?? !navigator.vibrate;
  openTab();
  listenToThePlayer();
}
refresh();
followAgainOnWaking();
follow();
