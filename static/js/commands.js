// A form marked data-command sends a command. Only the push that follows changes the board.
const SETTLING_MS = 350;
let settling;

const isCommand = (ctx) => ctx.sourceElement.matches("[data-command]");

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const form = ctx.sourceElement;
  if (!isCommand(ctx)) return;
  if (hasGoneChoice(form)) {
    event.preventDefault();
    return showNotice("choiceGone");
  }
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  ctx.request.body.set("id", id);
  ctx.request.headers["Fray-Command"] = id;
  ctx.target = noticeSlot();
  ctx.inDialog = dialog.contains(form);
  ctx.forgetSent = forgetting(form);
  ctx.said = form.querySelector("#talk-text")?.value;
  if (form.matches("[data-in-place]")) return;
  page.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => page.classList.remove("settling"), SETTLING_MS);
});

function succeed(ctx) {
  const form = ctx.sourceElement;
  clearNotices();
  if (ctx.said !== undefined) {
    // The next line may already be begun, and a whisper's reply must not go to everyone.
    const line = byId("talk-text");
    if (line.value.startsWith(ctx.said)) enter(line, { value: line.value.slice(ctx.said.length) });
    return;
  }
  ctx.forgetSent();
  if (!ctx.inDialog) restoreDrafts(form);
  if (ctx.errand !== errands) return; // the person has moved on
  const then = ctx.response.headers.get("Fray-Then") ?? form.dataset.then;
  if (then) openDialog(then);
  else if (ctx.inDialog) closeDialog();
}

on("htmx:after:request", ({ detail: { ctx } }) => isCommand(ctx) && ctx.response.raw.ok && succeed(ctx));

// A value in place looks accepted, so one that was not is taken away.
on("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.matches("[data-in-place]") || ctx.response?.raw.ok) return;
  ctx.forgetSent();
  restoreDrafts(ctx.sourceElement);
});

// Until htmx has loaded, a form would otherwise reload the page.
on("submit", (event) => event.preventDefault());
on("change", ({ target: { form } }) => form?.matches("[data-in-place]") && form.requestSubmit());
on("focusin", ({ target }) => target.matches("[data-in-place] input") && target.select());
