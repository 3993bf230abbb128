// The form that starts a run. With a model, Start waits for an estimate of the same work.

function startLaunch(form) {
  let estimated = null;
  let busy = false;
  const workOf = ({ max_cost, ...work }) => JSON.stringify(work);

  function launch() {
    const data = new FormData(form);
    return {
      ...Object.fromEntries(data),
      lanes: data.getAll("lanes"),
      incremental: data.has("incremental"),
      max_cost: Number(data.get("max_cost")) || null,
    };
  }

  function update() {
    const { kind, model } = form.elements;
    const active = [kind.value, model.value && "model"];
    for (const field of $$("[data-for]", form)) {
      field.hidden = $("input, select", field).disabled = !field.dataset.for.split(" ").every((name) => active.includes(name));
    }
    const current = estimated === workOf(launch());
    const needsEstimate = Boolean(model.value) && !current;
    $("#estimate").hidden = !current;
    $("#dry-run").disabled = busy;
    $("#start").disabled = busy || needsEstimate;
    $("#launch-hint").textContent = busy ? "Working…" : needsEstimate ? "A dry run shows the cost before any spend." : "";
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const body = launch();
    showProblem($("#launch-error"), "");
    busy = true;
    update();
    try {
      if (event.submitter.value === "start") {
        estimated = null;
        return location.assign(`/runs/${(await post("/api/runs", body)).run_id}/timeline`);
      }
      const { run_id } = await post("/api/estimates", body);
      $("#estimate").replaceChildren($("section", await fetchPage(`/estimates/${run_id}`)));
      estimated = workOf(body);
    } catch (error) {
      showProblem($("#launch-error"), error.message);
    }
    busy = false;
    update();
    $("#dry-run").focus();
  });
  addEventListener("pageshow", () => {
    busy = false;
    update();
  });
  update();
}
