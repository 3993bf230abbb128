// The list of candidates, its filters and the open candidate.

const PAGE_SIZE = 50;

function serverCandidates(runId) {
  return {
    page: async (filters) => (await request(`/api/runs/${runId}/candidates?${new URLSearchParams(filters)}`)).json(),
    detail: async (id) => $("article", await fetchPage(`/runs/${runId}/candidates/${encodeURIComponent(id)}`)),
  };
}

/** The HTML report's stand-in for the API. */
function embeddedCandidates() {
  const entries = JSON.parse($("#entries").textContent);
  const matches = (entry, name, wanted) => {
    if (name === "owner") return entry.owners.includes(wanted);
    if (name !== "search") return entry[name] === wanted;
    return `${entry.file} ${entry.title} ${entry.id}`.toLowerCase().includes(wanted.trim().toLowerCase());
  };
  return {
    async page({ after = -1, limit, ...filters }) {
      const wanted = Object.entries(filters);
      const found = entries.filter((entry) => wanted.every(([name, value]) => matches(entry, name, value)));
      return { total: found.length, candidates: found.filter((e) => e.position > after).slice(0, limit) };
    },
    detail: async (id) => $("article", parsed(document.getElementById(`candidate-${id}`)?.textContent)) ?? "",
  };
}

class Queue extends EventTarget {
  root = $("#queue");
  form = $("#filters");
  /** By id, in rank order: `{entry, row}`. */
  listed = new Map();
  total = 0;
  current = null;
  /** Counts of requests, so that a slow answer cannot replace a newer one. */
  listings = 0;
  openings = 0;

  constructor(source) {
    super();
    this.source = source;
    for (const [name, value] of new URLSearchParams(location.search)) {
      if (this.form.elements[name]) this.form.elements[name].value = value;
    }
    this.form.addEventListener("input", () => this.filter());
    // A menu that kept the focus after a click would take the next shortcut as a choice.
    for (const type of ["pointerdown", "keydown"]) {
      this.form.addEventListener(type, () => (this.pointing = type === "pointerdown"));
    }
    this.form.addEventListener("change", ({ target }) => this.pointing && target.matches("select") && target.blur());
    this.form.addEventListener("reset", () => setTimeout(() => this.filter()));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.backToList();
    });
    $("#more").addEventListener("click", () => this.extend());
    $("#back").addEventListener("click", () => this.backToList());
    $("#show-keys").addEventListener("click", () => $("#keys").showModal());
    $("#rows").addEventListener("click", (event) => {
      if (!event.target.closest("a") || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.root.classList.add("reading");
      this.open(event.target.closest(".row").dataset.id);
      const byKeyboard = event.detail === 0;
      if (byKeyboard) $("#detail").focus();
    });
    $("#rows").addEventListener("keydown", (event) => {
      const offset = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!offset) return;
      event.preventDefault();
      this.move(offset);
    });
    $("#detail").addEventListener("click", (event) => {
      const step = event.target.closest(".step:not([aria-current])");
      if (step) this.showStep(step);
    });
    addEventListener("hashchange", () => this.followLink());
    onKeys(this.root, {
      j: () => this.move(1),
      k: () => this.move(-1),
      "]": () => this.walk(1),
      "[": () => this.walk(-1),
      "/": () => this.form.elements.search.select(),
      "?": () => $("#keys").showModal(),
      Escape: () => this.backToList(),
    });
    this.filter(this.followLink());
  }

  get filters() {
    return Object.fromEntries([...new FormData(this.form)].filter(([, value]) => value));
  }

  followLink() {
    const id = /^#queue\/(.+)/.exec(location.hash)?.[1];
    if (id) {
      this.root.classList.add("reading");
      this.open(decodeURIComponent(id));
    }
    return Boolean(id);
  }

  async filter(keepCurrent = false) {
    const [filters, listing] = [this.filters, ++this.listings];
    $("[type=reset]", this.form).hidden = !Object.keys(filters).length;
    const page = await this.source.page({ ...filters, limit: PAGE_SIZE });
    if (listing !== this.listings) return;
    if (!offline) {
      const search = new URLSearchParams(filters).toString();
      history.replaceState(null, "", `${location.pathname}${search && "?"}${search}${location.hash}`);
    }
    this.listed.clear();
    $("#rows").replaceChildren();
    $("#rows").parentElement.scrollTop = 0;
    this.append(page);
    this.dispatchEvent(new Event("filtered"));
    if (keepCurrent) this.markCurrent();
    else await this.open(page.candidates[0]?.id ?? null, false);
  }

  async extend() {
    const [after, listing] = [[...this.listed.values()].at(-1).entry.position, this.listings];
    const page = await this.source.page({ ...this.filters, after, limit: PAGE_SIZE });
    if (listing === this.listings) this.append(page);
  }

  append({ total, candidates }) {
    for (const entry of candidates.filter(({ id }) => !this.listed.has(id))) {
      const row = $("#row").content.firstElementChild.cloneNode(true);
      this.listed.set(entry.id, { entry, row });
      this.paint(entry);
      $("#rows").append(row);
    }
    this.total = total;
    $("#count").textContent = counted(total, "candidate");
    $("#no-match").hidden = total > 0;
    $("#more").hidden = candidates.length < PAGE_SIZE || this.listed.size === total;
    this.dispatchEvent(new Event("listed"));
  }

  paint(entry) {
    const { row } = this.listed.get(entry.id);
    Object.assign(row.dataset, { id: entry.id, review: entry.review });
    $("a", row).href = `#queue/${encodeURIComponent(entry.id)}`;
    $("input", row)?.setAttribute("aria-label", `Select ${entry.title} in ${entry.file}`);
    $(".severity", row).textContent = $(".severity", row).dataset.severity = entry.severity;
    $(".row-title", row).textContent = visible(entry.title);
    $("bdi", row).textContent = `${visible(entry.file)}:${entry.line}`;
    $(".row-note", row).textContent = entry.status === "new" ? entry.verdict : `${entry.status}, ${entry.verdict}`;
    $(".badge", row).textContent = entry.review === "open" ? "" : entry.review;
    $(".badge", row).classList.toggle("accent", entry.review === "promoted");
  }

  /** Shows new decisions in place. A row stays listed even if it no longer matches the filters. */
  async repaint() {
    const { review, ...filters } = this.filters;
    const positions = [...this.listed.values()].map(({ entry }) => entry.position);
    if (!positions.length) return;
    const range = { after: positions[0] - 1, limit: positions.at(-1) - positions[0] + 1 };
    const { candidates } = await this.source.page({ ...filters, ...range });
    for (const entry of candidates) if (this.listed.has(entry.id)) this.paint(entry);
  }

  async open(id, remember = true) {
    const opening = ++this.openings;
    this.current = id;
    this.markCurrent();
    const hash = remember && id ? `#queue/${encodeURIComponent(id)}` : "";
    if (hash || location.hash.startsWith("#queue/")) {
      history.replaceState(null, "", location.pathname + location.search + hash);
    }
    this.dispatchEvent(new Event("opened"));
    const detail = id === null ? "" : await this.source.detail(id);
    if (opening !== this.openings) return;
    $("#detail").replaceChildren(detail);
    $("#detail").scrollTop = 0;
  }

  markCurrent() {
    // One row at a time takes Tab, so that the keyboard gets past a long list at once.
    for (const link of $$("#rows a[tabindex='0']")) {
      link.removeAttribute("aria-current");
      link.tabIndex = -1;
    }
    const row = this.listed.get(this.current)?.row;
    const link = $("a", row ?? $("#rows"));
    if (link) link.tabIndex = 0;
    if (row) link.setAttribute("aria-current", "true");
    row?.scrollIntoView({ block: "nearest" });
  }

  async move(offset) {
    const index = [...this.listed.keys()].indexOf(this.current) + offset;
    if (index >= this.listed.size && !$("#more").hidden) await this.extend();
    const opened = this.open([...this.listed.keys()][index] ?? this.current);
    this.focusRow();
    await opened;
  }

  walk(offset) {
    const steps = $$("#detail .step");
    const index = steps.findIndex((step) => step.hasAttribute("aria-current"));
    const next = index < 0 ? steps.at(offset > 0 ? 0 : -1) : steps[index + offset];
    if (next) this.showStep(next);
  }

  showStep(step) {
    $("#detail .step[aria-current]")?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
    step.closest("details")?.setAttribute("open", "");
    step.focus({ preventScroll: true });
    step.scrollIntoView({ block: "nearest" });
  }

  focusRow() {
    $("#rows a[tabindex='0']")?.focus();
  }

  backToList() {
    this.root.classList.remove("reading");
    document.activeElement.blur();
    this.focusRow();
  }
}
