// Keeping a page current while its run goes on, and the buttons that act on a run.

const POLL_MILLISECONDS = 1000;

/** Fetches this page again and swaps its live parts. Model calls are appended, so an open one stays open. */
async function refresh() {
  const lastCall = () => Number($("#calls")?.lastElementChild?.dataset.call ?? 0);
  const fresh = await fetchPage(`${location.pathname}?after=${lastCall()}`);
  const focused = document.activeElement.id;
  for (const part of $$("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (next && !next.isEqualNode(part)) part.replaceWith(next);
  }
  $("#calls")?.append(...$$("#calls > .call", fresh).filter((call) => call.dataset.call > lastCall()));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function followRun() {
  if (!$("[data-running]")) return;
  while ($("[data-running]")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (!document.hidden) await refresh().catch((error) => toast(error.message));
  }
  if (!$("#progress, #runs")) location.reload();
}

function startLive() {
  // A run's own address shows the queue once the run has ended, so the timeline needs its full one.
  if ($("#progress")) history.replaceState(null, "", `/runs/${$("#run").dataset.run}/timeline`);
  document.addEventListener("click", async ({ target }) => {
    if (target.id === "load-calls") return refresh();
    const { post: url, then, confirm: question } = target.dataset;
    if (!url || (question && !confirm(question))) return;
    target.disabled = true;
    try {
      await post(url);
    } finally {
      target.disabled = false;
    }
    if (then) location.assign(then);
    else toast("Stopping the run…");
  });
  const loadTranscript = async ({ target }) => {
    const body = $(".call-body", target);
    if (!target.dataset.source || !target.open || body.childElementCount) return;
    body.replaceChildren(...(await fetchPage(target.dataset.source)).body.children);
  };
  document.addEventListener("toggle", loadTranscript, true);
  followRun();
}
