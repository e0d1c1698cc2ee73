// The learner's page. The server sends all that there is to show, whenever any of it changes.

import * as chart from "./chart.js";
import { confirmed, otherLanguage, speak } from "./chrome.js";
import { showCourse } from "./course.js";
import { showCurtain } from "./curtain.js";
import { $, clock, pill, toast } from "./dom.js";
import { saveAnswers, saveDraft, showGuide } from "./guide.js";
import { Socket } from "./socket.js";
import { selectTab } from "./tabs.js";
import * as terminal from "./terminal.js";
import { say } from "./words.js";

const LAST_SECONDS = 10; // of an exam, in which an answer does not wait for its field to be left
let view;
let skew = 0;
let arriving = true;
const opened = () => decodeURIComponent(location.hash.slice(1));

const socket = new Socket("socket", {
  open() {
    arriving = !view || view.running || Boolean(view.busy); // a seat that was parked stays so
    socket.ask("open", { lab: opened() });
    terminal.resize(socket);
  },
  close: () => view && show({ ...view, offline: true }),
  view(message) {
    skew = message.now - Date.now() / 1000;
    show(message);
  },
  frame: chart.add,
  forget: chart.forget,
  bytes: terminal.write,
  scrollback: ({ text }) => terminal.replay(text),
  warning: ({ text }) => toast(text, "warn"),
});
terminal.connect(socket);

async function ask(verb, details) {
  const reply = await socket.ask(verb, { lab: opened(), ...details });
  if (reply.error) toast(reply.error);
  return !reply.error && !reply.lost;
}

const actions = {
  async start() {
    const { exam } = view.page;
    if (exam && !exam.begun && !(await confirmed(say("beginExam?"), say("beginExam")))) return;
    if (await ask("start")) terminal.focus();
  },
  async check() {
    const { exam } = view.page;
    if (!(await saveAnswers())) return;
    if (exam?.checks_left != null && !(await confirmed(say("useCheck?", exam.checks_left), say("check")))) return;
    selectTab("goals");
    await ask("check");
  },
  async hint() {
    selectTab("goals");
    if (await ask("hint")) requestAnimationFrame(() => $("goals").querySelector(".newest")?.scrollIntoView({ block: "nearest" }));
  },
  reset: async () => (await confirmed(say(view.served ? "resetSeat?" : "reset?"), say("reset"))) && (await ask("reset")) && selectTab("brief"),
  solution: async () => (await confirmed(say("solution?"), say("showSolution"))) && ask("solution"),
  stop: () => ask("stop"),
  play: () => ask("play"),
  answer: (key, value) => socket.ask("answer", { lab: view.page.id, key, value }),
  async name(learner) {
    if (view.learner && learner !== view.learner && !(await confirmed(say("changeId?", view.learner, learner), say("changeId")))) return false;
    return learner === view.learner || ask("name", { value: learner });
  },
  submit: () => ask("collect"),
};

function show(next) {
  view = next;
  const { page } = view;
  if ((page?.id ?? "") !== opened() && view.labs.some(({ id }) => id === opened())) return; // of the lab before
  speak(view.language);
  $("title").textContent = page ? `${say("lab", page.number)}: ${page.title}` : view.title;
  document.title = [$("title").textContent, "kubelab"].filter(Boolean).join(" · ");
  [$("course").hidden, $("lab").hidden] = [Boolean(page), !page];
  pill($("state"), ...state());
  tick();
  if (!page) return showCourse(view, actions);
  if (!page.open) $("question").close(); // the exam has ended meanwhile
  showGuide(view, actions);
  showCurtain(view, actions);
  const here = view.current === page.id;
  $("chart").classList.toggle("elsewhere", !here);
  if (arriving && here && view.parked && !view.offline && !view.busy && page.open) ask("start");
  arriving = false;
}

function state() {
  if (view.offline) return [say("offline"), "bad"];
  if (view.place) return [say("place", view.place), "warn"];
  if (view.busy) return [say(`busy_${view.busy}`), "busy"];
  const current = view.labs.find(({ id }) => id === view.current);
  return view.running && current ? [say("labRuns", current.number), "good"] : [view.parked ? say("parked") : ""];
}

function secondsLeft() {
  const exam = view?.page?.exam;
  return exam?.begun && exam.ends && view.page.open ? exam.ends - Date.now() / 1000 - skew : Infinity;
}

function tick() {
  const left = secondsLeft();
  pill($("clock"), left === Infinity ? "" : say("timeLeft", clock(left)), left < 300 ? "bad" : "warn");
}
setInterval(tick, 1000);
setInterval(() => secondsLeft() < LAST_SECONDS && saveDraft(actions), 250);

for (const verb of ["check", "hint", "reset", "stop"]) {
  $(verb).onclick = () => $(verb).ariaDisabled === "true" || actions[verb]();
}
$("language").onclick = () => ask("language", { value: otherLanguage() });
addEventListener("hashchange", () => {
  arriving = true;
  socket.ask("open", { lab: opened() });
});
addEventListener("keydown", (event) => {
  if (!view?.page || $("question").open) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("check").click();
  else if (event.key !== "F6") return;
  else if ($("terminal").contains(document.activeElement)) $("check").focus();
  else terminal.focus();
  event.preventDefault();
});
