// Shared by the other scripts, which are joined after this one. Data only ever reaches the page as textContent.

const offline = "offline" in document.body.dataset;
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const formatted = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${formatted(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Spells out control and bidirectional characters, which could make a name read as another. */
const visible = (text) =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (c) => `\\u${c.codePointAt(0).toString(16).padStart(4, "0")}`);

function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is amr serve still running?");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  const detail = isJson ? (await response.json()).detail : `${response.status} ${response.statusText}`;
  throw new Error(Array.isArray(detail) ? detail.map((p) => `${p.loc.at(-1)}: ${p.msg}`).join("\n") : detail);
}

async function post(url, body = {}) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${localStorage.getItem("token")}` };
  const response = await request(url, { method: "POST", headers, body: JSON.stringify(body) });
  return response.status === 204 ? null : response.json();
}

/** HTML that the server's templates have rendered and escaped. */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const fetchPage = async (url) => parsed(await (await request(url)).text());

let toastTimer;
function toast(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").textContent = ""), 4000);
}

function showProblem(notice, message) {
  notice.textContent = message;
  notice.hidden = !message;
}

/** Single-key shortcuts. They rest while the user types, in a dialog, and while `scope` is hidden. */
function onKeys(scope, actions) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox]), select") && event.key !== "Escape";
    // AltGr, which types brackets on many keyboards, reports Ctrl and Alt together.
    const chord = event.metaKey || (event.ctrlKey && !event.altKey) || (event.altKey && /^\w/.test(event.key));
    if (typing || chord || $("dialog[open]") || scope.closest("[hidden]")) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}
