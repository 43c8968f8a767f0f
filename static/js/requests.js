// How every request of htmx's is sent. The server knows a command that comes twice, so any may be tried again.
const RETRY_PAUSES_MS = [400, 800, 1600];
const PATIENCE_MS = 3500;
const LAST_PATIENCE_MS = 10000;
const UPLOAD_PATIENCE_MS = 60000;

const failure = (notice, status) => Object.assign(new Error(notice), { notice, status });
const filesIn = ({ body }) => [...body?.values() ?? []].filter((it) => it instanceof File && it.name);

// A browser will not read a file that has changed since it was chosen, and reports that as a network error.
async function checkFiles(request) {
  try {
    await Promise.all(filesIn(request).map((file) => file.arrayBuffer()));
  } catch {
    for (const field of all("[type=file]", request.form)) field.value = "";
    throw failure("fileChanged");
  }
}

// Only a reply of Fray's own comes out of here, never a proxy's error page.
async function fetchOnce(url, request, patience) {
  const timer = new AbortController();
  const timeout = setTimeout(() => timer.abort(), filesIn(request).length ? UPLOAD_PATIENCE_MS : patience);
  try {
    const response = await fetch(url, { ...request, signal: timer.signal });
    const text = await response.clone().text();
    if (response.ok || text.includes(" data-notice>")) return response;
    throw failure(response.status >= 500 ? "unanswered" : "turnedAway", response.status);
  } catch (error) {
    throw error.notice ? error : failure("unanswered");
  } finally {
    clearTimeout(timeout);
  }
}

async function fetchWithRetries(url, request) {
  await checkFiles(request);
  for (const milliseconds of RETRY_PAUSES_MS) {
    try {
      return await fetchOnce(url, request, PATIENCE_MS);
    } catch (error) {
      if (error.notice !== "unanswered") throw error;
    }
    await pause(milliseconds);
  }
  return fetchOnce(url, request, LAST_PATIENCE_MS);
}

// A value that is changed in place is saved as the next click begins. That click waits for it, and is dropped if it is refused.
let saving = Promise.resolve(true);

async function fetchInTurn(ctx, url, request) {
  const earlier = saving;
  if (ctx.sourceElement.matches("[data-in-place]")) {
    const reply = earlier.then(() => fetchWithRetries(url, request));
    const saved = reply.then((it) => it.ok, () => false);
    saving = saved;
    saved.then(() => { if (saving === saved) saving = Promise.resolve(true); });
    return reply;
  }
  const dropped = new DOMException("", "AbortError");
  if (!await earlier) throw dropped;
  const reply = await fetchWithRetries(url, request);
  if (request.signal.aborted) throw dropped;
  return reply;
}

on("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.fetch = (url, request) => fetchInTurn(ctx, url, request);
});

// A refusal goes to the notice, and leaves the form as it was typed.
on("htmx:after:request", ({ detail: { ctx } }) => {
  leaving ||= ctx.response.headers.has("HX-Redirect");
  if (!ctx.response.raw.ok) Object.assign(ctx, { target: noticeSlot(), swap: "innerHTML" });
});

on("htmx:error", ({ detail: { ctx, error } }) => {
  const unasked = error.notice === "unanswered" && ctx.sourceElement.matches("[data-redraw]");
  if (error.notice && !unasked) showNotice(error.notice, error.status);
});

// Choosing the same file again must count as a change.
onClick("[type=file]", (field) => {
  field.value = "";
  redraw(field.form);
});
