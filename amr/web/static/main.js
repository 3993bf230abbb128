// Starts whatever this page has.

/** The HTML report holds every view, and the address says which one shows. */
function showView() {
  const views = $$("[data-view]");
  const name = location.hash.slice(1).split("/")[0];
  const shown = views.find((view) => view.dataset.view === name) ?? views[0];
  for (const view of views) view.hidden = view !== shown;
  for (const tab of $$(".tabs a")) tab.ariaCurrent = tab.hash === `#${shown.dataset.view}` ? "page" : null;
}

addEventListener("unhandledrejection", (event) => toast(event.reason.message));
for (const button of $$("[data-close]")) button.onclick = () => button.closest("dialog").close();
onKeys(document.body, Object.fromEntries($$(".tabs a").map((tab, index) => [index + 1, () => tab.click()])));

if (offline) {
  addEventListener("hashchange", showView);
  showView();
  if ($("#queue")) new Queue(embeddedCandidates());
} else {
  // The server has set a cookie for reading. Changes need the token, which only this origin can get back.
  const address = new URL(location);
  if (address.searchParams.has("token")) localStorage.setItem("token", address.searchParams.get("token"));
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
  const runId = $("#run")?.dataset.run;
  if ($("#queue")) new Review(new Queue(serverCandidates(runId)), runId);
  if ($("#launch")) startLaunch($("#launch"));
  startLive(runId);
}
if ($("#treemap")) startTreemap($("#treemap"));
