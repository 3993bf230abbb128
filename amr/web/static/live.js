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

function startLive(runId) {
  const runPath = `/runs/${runId}`;
  // A run's own address shows the queue once the run has ended, so the timeline needs its full one.
  if ($("#progress")) history.replaceState(null, "", `${runPath}/timeline`);
  // The live parts are replaced whole, so their buttons are heard from above.
  document.addEventListener("click", async ({ target }) => {
    if (target.id === "load-calls") await refresh();
    if (target.id === "resume") $("#resuming").showModal();
    if (target.id === "cancel") {
      await post(`/api${runPath}/cancel`);
      toast("Stopping the run…");
    }
  });
  $("#resuming")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.submitter.disabled = true;
    try {
      await post(`/api${runPath}/resume`, { max_cost: event.target.elements.max_cost?.value || null });
      location.assign(`${runPath}/timeline`);
    } catch (error) {
      showProblem($("#resuming .notice"), error.message);
    }
    event.submitter.disabled = false;
  });
  const loadTranscript = async ({ target }) => {
    const body = $(".call-body", target);
    if (!target.dataset.source || !target.open || body.childElementCount) return;
    body.replaceChildren(...(await fetchPage(target.dataset.source)).body.children);
  };
  document.addEventListener("toggle", loadTranscript, true);
  followRun();
}
