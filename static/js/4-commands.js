// Commands go by POST. The server remembers the id of those that change a fight, so they can safely be sent again.
const REPEATABLE = /^\/t\/\w+\/((gm|player)\/(do|add|claim)|e\/\w+\/gm\/open)$/;
const SETTLING_MS = 350;
let settling;

const isCommand = (ctx) => ctx.sourceElement.matches("[data-command]");
const noticeSlot = () => byId(byId("dialog")?.open ? "dialog-notice" : "notice");
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function clearNotices() {
  byId("notice").replaceChildren();
  byId("dialog-notice")?.replaceChildren();
}

async function fetchWithRetries(url, request) {
  for (let triesLeft = 2; ; triesLeft--) {
    try {
      return await fetch(url, { ...request, signal: AbortSignal.timeout(3500) });
    } catch (error) {
      if (!triesLeft) throw error;
      await htmx.timeout(500);
    }
  }
}

on("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isCommand(ctx)) return;
  ctx.request.body.set("id", newId());
  if (REPEATABLE.test(ctx.request.action)) ctx.fetch = fetchWithRetries;
  ctx.said = ctx.sourceElement.querySelector("#talk-text")?.value;
  ctx.target = noticeSlot();
  ctx.inDialog = Boolean(ctx.sourceElement.closest("dialog"));
  if (ctx.sourceElement.matches("[data-in-place]")) return;
  page.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => page.classList.remove("settling"), SETTLING_MS);
});

on("htmx:after:request", (event) => finish(event.detail.ctx));

function finish(ctx) {
  leaving ||= ctx.response.headers.has("HX-Redirect");
  if (ctx.response.status >= 400) {
    // A refusal goes to the notice, and leaves the form as it was typed.
    Object.assign(ctx, { target: noticeSlot(), swap: "innerHTML" });
  } else if (ctx.said !== undefined) {
    // The next line may already be begun, and a whisper's reply must not go to everyone.
    const line = byId("talk-text");
    clearNotices();
    if (line.value.startsWith(ctx.said)) line.value = line.value.slice(ctx.said.length);
    line.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (isCommand(ctx)) {
    const form = ctx.sourceElement;
    clearNotices();
    drafts.delete(formId(form));
    const then = ctx.response.headers.get("Fray-Then") ?? form.dataset.then;
    if (!(then && ctx.inDialog)) form.reset(); // a dialog that is about to be redrawn would flash its old values
    if (then) htmx.ajax("GET", then, { target: "#dialog-body" });
    else if (ctx.inDialog) byId("dialog").close();
  }
}

on("htmx:error", ({ detail: { ctx } }) => {
  if (!ctx || ctx.sourceElement.matches("[data-redraw]")) return;
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: page.dataset.unreachable });
  problem.dataset.dismiss = "";
  noticeSlot().replaceChildren(problem);
});

// Until htmx has loaded, a form would otherwise reload the page.
on("submit", (event) => event.preventDefault());
on("change", ({ target: { form } }) => form?.matches("[data-in-place]") && form.requestSubmit());
