// What every view uses: elements, words, requests and the progress of jobs.
import { inLanguage } from "./messages.js";
import { WORDS } from "./words.js";

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const events = new EventTarget();

/** A new element. Strings among its children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Outlines side by side, each on a square of 1000 units. */
export function glyphs(paths, count = paths.length) {
  const placed = paths.map((d, n) => svgElement("path", { d, transform: `translate(${1000 * n})` }));
  return svgElement("svg", { viewBox: `0 0 ${1000 * count} 1000`, "aria-hidden": true }, ...placed);
}

export let chinese = (localStorage.language ?? navigator.language).startsWith("zh");

export function switchLanguage() {
  chinese = !chinese;
  localStorage.language = chinese ? "zh" : "en";
  translate();
  events.dispatchEvent(new Event("language"));
}

export function t(key, values = {}) {
  const words = WORDS[key]?.[+chinese] ?? key;
  return words.replace(/{(\w+)}/g, (_, name) => values[name]?.toLocaleString() ?? "");
}

/** Give an element words that follow the language. */
export function say(target, key, values = {}) {
  Object.assign(target.dataset, { t: key, values: JSON.stringify(values) });
  target.textContent = t(key, values);
  return target;
}

export function translate() {
  document.documentElement.lang = chinese ? "zh-Hans" : "en";
  const places = { t: "textContent", tHint: "placeholder", tLabel: "ariaLabel", tAlt: "alt" };
  for (const target of $$("[data-t], [data-t-hint], [data-t-label], [data-t-alt]")) {
    const values = JSON.parse(target.dataset.values ?? "{}");
    for (const [source, place] of Object.entries(places)) {
      if (target.dataset[source]) target[place] = t(target.dataset[source], values);
    }
  }
  for (const target of $$("[data-message]")) target.textContent = reworded(target.dataset.message);
}

export const reworded = (text) => inLanguage(text, chinese);

function message(tag, text, properties) {
  const made = element(tag, properties, reworded(text));
  made.dataset.message = text;
  return made;
}

/** Show an error and warnings in a status box, or with neither, empty it. */
export function report(box, { error = "", notes = [] } = {}) {
  box.replaceChildren();
  if (error) box.append(message("p", error, { className: "error", role: "alert" }));
  const items = [...new Set(notes)].map((note) => message("li", note));
  if (items.length) box.append(element("ul", { className: "notes" }, ...items));
}

/** An event handler whose failure is shown in a status box. */
export function handler(box, action) {
  return async (event) => {
    if (event?.type === "submit") event.preventDefault();
    try {
      await action(event);
    } catch (error) {
      report(box, { error: error.message, notes: error.notes });
      if (box.checkVisibility?.()) box.scrollIntoView({ block: "nearest" });
    }
  };
}

export const address = (...parts) => ["/api", ...parts.map(encodeURIComponent)].join("/");

export async function request(method, url, body) {
  const json = body && !(body instanceof FormData);
  const sent = json ? { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } } : { body };
  const response = await fetch(url, { method, ...sent }).catch(() => {
    throw new Error("bimo is not running. Start it again, and reload.");
  });
  if (response.ok) return response;
  throw Object.assign(new Error((await response.json()).error), { status: response.status });
}

export const ask = async (...what) => (await request(...what)).json();

export function formData(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) data.append(name, value);
  return data;
}

/** Show a job's progress until it ends. Gives the job if it is done, or null if it is cancelled. */
export async function follow(box, starting) {
  const [label, bar] = [say(element("span"), "doing."), element("progress")];
  const cancel = say(element("button", { type: "button" }), "cancel");
  box.replaceChildren(element("div", { className: "working panel" }, label, bar, cancel));
  box.scrollIntoView({ block: "nearest" });
  cancel.onclick = () => {
    cancel.disabled = true;
    say(label, "doing.cancelling");
  };
  let job = await starting;
  while (["waiting", "running"].includes(job.state)) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    job = await ask(cancel.disabled ? "DELETE" : "GET", address("jobs", job.id));
    const [doing, done, total] = job.progress;
    const key = `doing.${job.state === "waiting" ? "waiting" : doing}`;
    if (!cancel.disabled) say(label, key in WORDS ? key : "doing.");
    if (done && done < total) bar.value = done / total;
    else bar.removeAttribute("value");
  }
  if (job.error) throw Object.assign(new Error(job.error), { notes: job.notes });
  report(box, job.state === "done" ? job : {});
  return job.state === "done" ? job : null;
}

/** Note a job for this tab, so that it can be picked up again after a reload. */
export async function remember(name, starting) {
  const job = await starting;
  sessionStorage[name] = job.id;
  return job;
}

export async function remembered(name) {
  const id = sessionStorage[name];
  const job = id && (await ask("GET", address("jobs", id)).catch(() => null));
  return job && job.state !== "failed" ? job : null;
}

/** Disable a button while something runs. */
export async function busy(button, action) {
  button.disabled = true;
  try {
    return await action();
  } finally {
    button.disabled = false;
  }
}

/** The characters that a form asks for: a character set, what is typed, or both. */
export function wanted(form) {
  const { charset, chars } = form.elements;
  return { charset: charset.value === "typed" ? "" : charset.value, chars: chars.hidden ? "" : chars.value };
}
