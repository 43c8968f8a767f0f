// The socket: pushed views come in, and a lost connection heals by itself.
let chosen = "";
let socket;
let alertKey;
let leaving = false;

const morph = (target, text, swap = "outerMorph") => htmx.swap({ text, target, swap, sourceElement: page });

function showList(list, { order, items }) {
  for (const [id, html] of Object.entries(items)) byId(id) ? morph(byId(id), html) : morph(list, html, "beforeend");
  const wanted = new Set(order);
  for (const node of [...list.childNodes]) if (!wanted.has(node.id)) node.remove();
  order.forEach((id, index) => {
    if (list.children[index]?.id !== id) list.insertBefore(byId(id), list.children[index] ?? null);
  });
}

function show({ parts = {}, lists = {}, state, clock }) {
  const focused = document.activeElement;
  const actor = document.querySelector(".order [aria-current]")?.id;
  for (const [id, html] of Object.entries(parts)) morph(byId(id), html);
  for (const [id, list] of Object.entries(lists)) showList(byId(id), list);
  restoreDrafts();
  // A morph leaves folds as they are, but the GM's next question must not stay shut.
  if (parts.questions) document.querySelector(".asking[data-first]")?.toggleAttribute("open", true);
  for (const form of [...drafts.keys()].map(byId)) {
    if (Object.keys(parts).some((id) => byId(id).contains(form))) redraw(form);
  }
  if (document.activeElement !== focused) refocus(focused);
  if (state) showState(state);
  setClock(clock);
  if (parts.board) followBoard();
  fitLatest();
  if (lists.order && (page.dataset.role === "tv" || actor !== document.querySelector(".order [aria-current]")?.id)) follow();
}

// When the control in use has gone, a keyboard carries on at the dice that are asked for.
function refocus(lost) {
  const asked = matchMedia("(pointer: fine)").matches ? document.querySelector("main [name=faces]") : null;
  (lost.isConnected ? lost : byId(lost.id) ?? asked)?.focus({ preventScroll: true });
}

// Only the list is scrolled, never the page.
function follow() {
  const list = document.querySelector(".order[data-follow]");
  const row = list?.querySelector(".member.acting") ?? list?.querySelector("[aria-current]");
  if (!row || list.scrollHeight <= list.clientHeight) return;
  list.scrollTop += row.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
}

function followBoard() {
  const chart = document.querySelector("#board[data-follow], #board [data-follow]");
  const bout = chart?.querySelector("[aria-current]")?.getBoundingClientRect();
  if (chart?.querySelector(".champions") || !bout) return chart?.scrollTo(0, 0);
  chart.scrollTop += bout.top + bout.height / 2 - chart.getBoundingClientRect().top - chart.clientHeight / 2;
}

// Nobody can scroll a TV, so a long result is made smaller, then loses its sums, and lastly its beginning.
function fitLatest() {
  if (page.dataset.role !== "tv") return;
  requestAnimationFrame(() => {
    const panel = byId("latest").lastElementChild;
    for (const [zoom, terse] of [[1], [0.9], [0.8], [0.9, true], [0.8, true], [0.7, true], [0.6, true]]) {
      page.style.setProperty("--fit", zoom);
      page.classList.toggle("terse", Boolean(terse));
      if (panel.scrollHeight <= panel.clientHeight) break;
    }
    panel.scrollTop = panel.matches(".description") ? 0 : panel.scrollHeight;
  });
}

function showState(state) {
  page.dataset.phase = state.phase;
  document.title = state.alert ? `${state.alert} · ${state.title}` : state.title;
  if (byId("announcer").textContent !== state.announce) byId("announcer").textContent = state.announce;
  if (state.alertKey && state.alertKey !== alertKey && page.dataset.role === "player") {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(state.urgent ? [150, 80, 150] : 80);
    if (remembered.get("sound")) chime();
    // What must be done now comes to the front, unless that would interrupt typing.
    if (state.urgent && !document.activeElement.matches("input, textarea")) showTab("act");
  }
  if (state.alertKey !== alertKey) byId("notice").replaceChildren(); // play has moved on
  alertKey = state.alertKey;
}

let audio;
function chime() {
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.6);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.6);
}

function setLive(live) {
  page.toggleAttribute("data-live", live);
  byId("offline").hidden = live;
}

// A phone that wakes may hold a dead connection, which pings would take ten seconds to notice.
function probe() {
  if (document.hidden) return;
  if (!socket.connected) socket.disconnect().connect();
  else socket.timeout(1500).emit("probe", (silent) => silent && socket.disconnect().connect());
}

htmxReady.then(() => {
  const { code, role } = page.dataset;
  socket = io({
    transports: "polling" in page.dataset ? ["websocket", "polling"] : ["websocket"],
    tryAllTransports: true,
    reconnectionDelay: 300,
    reconnectionDelayMax: 2000,
    timeout: 5000,
    auth: (send) => send({ code, role, chosen, language: document.documentElement.lang }),
  });
  socket.on("view", (view) => {
    show(view);
    setLive(true);
  });
  socket.on("gone", (address) => {
    socket.off().disconnect(); // a refused reconnection would reload this page before the next has loaded
    leaving = true;
    location.assign(address);
  });
  socket.on("connect_error", ({ data }) => data?.final && location.reload());
  for (const event of ["disconnect", "connect_error"]) {
    socket.on(event, () => {
      setLive(false);
      // The client does not retry by itself after the server has turned it away.
      setTimeout(() => socket.active || socket.connect(), 2000);
    });
  }
  on("visibilitychange", probe);
  addEventListener("online", probe);
  addEventListener("offline", () => socket.disconnect());
  for (const place of [follow, followBoard, fitLatest]) {
    addEventListener("resize", place);
    document.fonts.addEventListener("loadingdone", place);
  }
});

function choose(id) {
  chosen = id;
  socket?.emit("choose", id);
  if (matchMedia("(max-width: 44rem)").matches) byId("selected")?.scrollIntoView();
}
