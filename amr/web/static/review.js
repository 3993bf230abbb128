// Selecting candidates, and promoting or rejecting them, with undo.

const DECISIONS = {
  promoted: { verb: "Promote", done: "Promoted", effect: "A copy with its evidence is kept as a finding." },
  rejected: { verb: "Reject", done: "Rejected", effect: "Later scans set it aside until its code changes." },
};

class Review {
  selected = new Set();
  dialog = $("#decide");
  reason = $("#decide [name=reason]");
  lastReasons = {};

  constructor(queue, runId) {
    this.queue = queue;
    this.runId = runId;
    queue.addEventListener("filtered", () => this.select([]));
    queue.addEventListener("listed", () => this.showState());
    queue.addEventListener("opened", () => this.showState());
    $("#rows").addEventListener("change", (event) => this.toggle(event.target.closest(".row").dataset.id));
    $("#select-all").addEventListener("change", () => this.toggleAll());
    $("#undo").addEventListener("click", () => this.undo());
    for (const button of $$("[data-decide]")) {
      button.addEventListener("click", () => this.ask(button.dataset.decide));
    }
    for (const chip of $$(".chips button")) {
      chip.addEventListener("click", () => {
        this.reason.value = chip.textContent;
        this.reason.focus();
      });
    }
    this.dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      this.decide();
    });
    onKeys(queue.root, {
      p: () => this.ask("promoted"),
      r: () => this.ask("rejected"),
      u: () => this.undo(),
      x: () => queue.current && this.toggle(queue.current),
      a: () => this.toggleAll(),
    });
  }

  /** This tab's own batches, so that undo never takes back another reviewer's work. */
  get batches() {
    return JSON.parse(sessionStorage.getItem(this.runId) ?? "[]");
  }

  set batches(batches) {
    sessionStorage.setItem(this.runId, JSON.stringify(batches));
  }

  select(ids) {
    this.selected = new Set(ids);
    this.showState();
  }

  toggle(id) {
    if (!this.selected.delete(id)) this.selected.add(id);
    this.showState();
  }

  async toggleAll() {
    const { source, filters, total, listings } = this.queue;
    if (this.selected.size || !total) return this.select([]);
    const { candidates } = await source.page({ ...filters, limit: total });
    if (listings === this.queue.listings) this.select(candidates.map(({ id }) => id));
  }

  showState() {
    const [{ size }, { listed, total, current }] = [this.selected, this.queue];
    for (const [id, { row }] of listed) $("input", row).checked = this.selected.has(id);
    Object.assign($("#select-all"), { checked: size > 0, indeterminate: size > 0 && size < total });
    $("#count").textContent = size ? `${formatted(size)} selected` : counted(total, "candidate");
    $("#bulk").hidden = !size;
    $("#undo").disabled = !this.batches.length;
    for (const button of $$("[data-decide]")) button.disabled = !size && !current;
  }

  ask(decision) {
    const ids = this.selected.size ? [...this.selected] : [this.queue.current];
    if (ids[0] === null) return;
    this.pending = { decision, ids };
    const { verb, effect } = DECISIONS[decision];
    $("#decide-title").textContent = `${verb} ${this.selected.size ? counted(ids.length, "selected candidate") : "this candidate"}`;
    $("#decide-effect").textContent = effect;
    $("#decide-submit").textContent = verb;
    for (const chips of $$(".chips")) chips.hidden = chips.dataset.decision !== decision;
    showProblem($(".notice", this.dialog), "");
    this.reason.value = this.lastReasons[decision] ?? "";
    this.dialog.showModal();
    this.reason.select();
  }

  async decide() {
    const [{ decision, ids }, reason, queue] = [this.pending, this.reason.value, this.queue];
    $("#decide-submit").disabled = true;
    try {
      const { batch } = await post(`/api/runs/${this.runId}/reviews`, { ids, decision, reason });
      this.batches = [...this.batches, batch];
    } catch (error) {
      return showProblem($(".notice", this.dialog), error.message);
    } finally {
      $("#decide-submit").disabled = false;
    }
    this.lastReasons[decision] = reason;
    this.dialog.close();
    const wasSelection = this.selected.size > 0;
    this.select([]);
    toast(`${DECISIONS[decision].done} ${counted(ids.length, "candidate")}. Press u to undo.`);
    await Promise.all([queue.move(wasSelection ? 0 : 1), queue.repaint()]);
  }

  async undo() {
    const batch = this.batches.at(-1);
    if (batch === undefined) return toast("Nothing to undo.");
    this.batches = this.batches.slice(0, -1);
    this.showState();
    const { ids } = await post(`/api/reviews/${batch}/undo`);
    toast(`Undid the review of ${counted(ids.length, "candidate")}.`);
    await Promise.all([this.queue.open(ids.length === 1 ? ids[0] : this.queue.current), this.queue.repaint()]);
  }
}
