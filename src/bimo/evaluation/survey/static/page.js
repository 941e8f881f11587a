const $ = (id) => document.getElementById(id);
const survey = JSON.parse($("survey").textContent);
const { questions } = survey;
const count = questions.length;
const STORE = `bimo-survey-${survey.id}`;
const hasTop = (question) => ["script", "closest"].includes(question.kind);

/** Each respondent has an order of their own, so that a liking for one place favours no glyph. */
function orderOf(question) {
  const order = Array.from({ length: question.scripts?.length ?? question.glyphs - hasTop(question) }, (_, n) => n);
  for (let n = question.scripts ? 0 : order.length - 1; n > 0; n--) {
    const other = Math.floor(Math.random() * (n + 1));
    [order[n], order[other]] = [order[other], order[n]];
  }
  return order;
}

function fresh(chinese) {
  const respondent = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
  return { respondent, chinese, knows: null, at: -1, picks: questions.map(() => []), orders: questions.map(orderOf) };
}

/** Some browsers give a local file no storage. The answers then last until the page is closed. */
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

let state = stored((store) => JSON.parse(store.getItem(STORE))) ?? fresh(navigator.language.startsWith("zh"));
const t = (key, values) => WORDS[key][+state.chinese].replace(/{(\w+)}/g, (_, name) => values[name]);
const isAnswered = (question, n) => state.picks[n].length === question.picks;

function code() {
  const letters = questions.map((question, n) =>
    isAnswered(question, n) ? String.fromCharCode(...state.picks[n].map((pick) => 97 + pick).sort((a, b) => a - b)) : "z".repeat(question.picks),
  );
  const parts = ["bimo", survey.id, state.respondent, state.knows ? "y" : "n", letters.join("")];
  const check = [...parts.join("")].reduce((total, char) => (total * 131 + char.charCodeAt(0)) % 9973, 0);
  return [...parts, String(check).padStart(4, "0")].join("-");
}

function glyph(question, n) {
  const made = document.createElement("span");
  made.className = "glyph";
  const left = (100 * n) / Math.max(question.glyphs - 1, 1);
  made.style.background = `url(data:image/png;base64,${question.picture}) ${left}% 0 / ${100 * question.glyphs}% 100%`;
  return made;
}

function option(question, n, place) {
  const button = Object.assign(document.createElement("button"), { value: n, onclick: () => pick(n) });
  button.append(question.scripts ? t(question.scripts[n]) : glyph(question, n + hasTop(question)));
  if (!question.scripts) button.setAttribute("aria-label", t("option", { number: place + 1 }));
  return button;
}

function pick(n) {
  const picks = state.picks[state.at];
  if (questions[state.at].picks === 1) state.picks[state.at] = [n];
  else state.picks[state.at] = picks.includes(n) ? picks.filter((other) => other !== n) : [...picks, n];
  mark();
}

/** Keep the answers, and show those of the question in hand. */
function mark() {
  stored((store) => store.setItem(STORE, JSON.stringify(state)));
  const [question, picks] = [questions[state.at], state.picks[state.at]];
  if (!question) return;
  for (const button of $("options").children) button.setAttribute("aria-pressed", picks.includes(+button.value));
  $("next").disabled = !isAnswered(question, state.at);
  const words = $("next").disabled && question.picks > 1 ? "picked" : state.at === count - 1 ? "finish" : "next";
  $("next").textContent = t(words, { number: picks.length, count: question.picks });
  $("stop").hidden = !questions.some(isAnswered);
}

function showQuestion(question) {
  $("ask").textContent = t(`ask.${question.kind}`);
  $("advice").textContent = t(`advice.${question.kind}`);
  $("shown").hidden = !hasTop(question);
  $("shown").replaceChildren(document.createElement("div"));
  if (hasTop(question)) $("shown").firstChild.append(glyph(question, 0));
  const order = state.orders[state.at];
  $("options").className = question.scripts ? "words" : order.length > 4 ? "many" : "";
  $("options").replaceChildren(...order.map((n, place) => option(question, n, place)));
}

function show(at) {
  state.at = at;
  const view = at < 0 ? "welcome" : at < count ? "question" : "end";
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== view;
  document.documentElement.lang = state.chinese ? "zh-Hans" : "en";
  const values = { count, number: questions.filter(isAnswered).length };
  for (const target of document.querySelectorAll("[data-t]")) target.textContent = t(target.dataset.t, values);
  Object.assign($("language"), { hidden: false, textContent: t("language") });
  Object.assign($("progress"), { hidden: view !== "question", max: count, value: at + 1 });
  $("place").textContent = view === "question" ? t("place", { number: at + 1, count }) : "";
  $("contact").textContent = survey.contact;
  $("status").textContent = "";
  $("code").value = code();
  $("code").setAttribute("aria-label", t("code"));
  if (view === "question") showQuestion(questions[at]);
  mark();
  $(view).querySelector("h1").focus();
  scrollTo(0, 0);
}

function begin(knows) {
  state.knows = knows;
  show(0);
}

$("yes").onclick = () => begin(true);
$("no").onclick = () => begin(false);
$("back").onclick = () => show(state.at - 1);
$("next").onclick = () => show(state.at + 1);
$("stop").onclick = () => show(count);
$("resume").onclick = () => {
  const open = questions.findIndex((question, n) => !isAnswered(question, n));
  show(open < 0 ? count - 1 : open);
};
$("language").onclick = () => {
  state.chinese = !state.chinese;
  show(state.at);
};
$("again").onclick = () => {
  if (!confirm(t("sure"))) return;
  state = fresh(state.chinese);
  show(-1);
};
// Unlike navigator.clipboard, this works over plain HTTP and inside messaging apps.
$("copy").onclick = () => {
  $("code").focus();
  $("code").setSelectionRange(0, $("code").value.length);
  $("status").textContent = t(document.execCommand("copy") ? "copied" : "uncopied");
};
$("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([`${code()}\n`], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `answers-${state.respondent}.txt` }).click();
  $("status").textContent = t("saved");
};
show(state.at);
