// The form that starts a run. With a model, Start waits for an estimate of the very same request.

function startLaunch(form) {
  let estimated = null;
  let busy = false;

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
    const current = estimated === JSON.stringify(launch());
    const needsEstimate = Boolean(model.value) && !current;
    $("#estimate").hidden = !current;
    $("#dry-run").disabled = busy;
    $("#start").disabled = busy || needsEstimate;
    $("#launch-hint").textContent = busy ? "Working…" : needsEstimate ? "A dry run shows the cost before any spend." : "";
  }

  function showEstimate({ signals, shards, stages, calls, tokens, cost_usd }) {
    const dollars = (cost) => (cost === null ? "unknown" : `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`);
    const total = { stage: "Total", calls, input_tokens: tokens.input, output_tokens: tokens.output, cost_usd };
    const rows = [...stages, total].map((stage) => {
      const figures = [...[stage.calls, stage.input_tokens, stage.output_tokens].map(formatted), dollars(stage.cost_usd)];
      const row = element("tr");
      row.append(element("td", { textContent: stage.stage }));
      row.append(...figures.map((textContent) => element("td", { textContent, className: "number" })));
      return row;
    });
    $("#estimate p").textContent = `${counted(signals, "signal")} in ${counted(shards, "shard")}. Nothing has been spent.`;
    $("#estimate tbody").replaceChildren(...rows);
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
      showEstimate(await post("/api/estimates", body));
      estimated = JSON.stringify(body);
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
