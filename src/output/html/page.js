// Search, filters and keys. The page is whole without them, and nothing here makes markup from text.
"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const tree = byId("tree");

  function addThemeSwitch() {
    const root = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
    const button = byId("theme");
    const name = () => (button.textContent = isDark() ? "Light mode" : "Dark mode");
    button.addEventListener("click", () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      name();
    });
    system.addEventListener("change", name);
    name();
    button.hidden = false;
  }

  // Each group and row of the tree, every parent before its children.
  function readTree() {
    const items = new Map();
    for (const element of tree.querySelectorAll(".group, .row")) {
      const parent = items.get(element.parentElement.closest(".group"));
      const data = (name) => element.getAttribute(`data-${name}`);
      items.set(element, {
        element,
        parent,
        isRow: element.classList.contains("row"),
        isApplication: element.classList.contains("application"),
        environment: data("environment") ?? parent?.environment,
        kind: data("kind"),
        sync: data("sync"),
        health: data("health"),
        codes: new Set(data("codes")?.split(" ")),
        isShown: true,
      });
    }
    return [...items.values()];
  }

  // A row is found by its own text, and by the names of the groups that it is in.
  function readTexts(items) {
    for (const item of items) {
      const { element, parent } = item;
      const above = parent?.path ?? "";
      if (!item.isRow) item.path = `${above} ${element.querySelector("b").textContent}`;
      const about = item.isApplication ? element.querySelector(".about").textContent : "";
      item.text = `${above} ${item.isRow ? element.textContent : element.firstChild.textContent} ${about}`.toLowerCase();
    }
  }

  function tally(values) {
    const counts = new Map();
    for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
    return [...counts].sort(([a], [b]) => a.localeCompare(b, "en"));
  }

  function addFilters() {
    const items = readTree();
    const rowCount = items.filter((item) => item.isRow).length;
    const batches = [...tree.querySelectorAll(".batch")];
    const search = byId("search");
    const selects = [...document.querySelectorAll("select[data-filter]")];
    let code = "";

    for (const select of selects) {
      const values = tally(items.map((item) => item[select.dataset.filter]));
      select.append(...values.map(([value]) => new Option(value, value)));
      select.hidden = values.length < 2;
    }
    const chips = tally(items.flatMap((item) => [...item.codes])).map(([name, count]) => {
      const chip = Object.assign(document.createElement("button"), { value: name, textContent: `${name} ` });
      chip.append(Object.assign(document.createElement("span"), { className: "count", textContent: count }));
      chip.addEventListener("click", () => {
        code = code === name ? "" : name;
        apply();
      });
      return chip;
    });
    byId("codes").append(...chips);

    function apply() {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const chosen = selects.filter((select) => select.value).map((select) => [select.dataset.filter, select.value]);
      const isFiltered = words.length > 0 || chosen.length > 0 || code !== "";
      if (words.length > 0 && items[0].text === undefined) readTexts(items);
      const matches = (item) =>
        (item.isRow || item.isApplication) &&
        (!code || item.codes.has(code)) &&
        chosen.every(([name, value]) => item[name] === value) &&
        words.every((word) => item.text.includes(word));

      const shown = new Set(isFiltered ? items.filter(matches) : items);
      // A set goes on to what is added while it is walked, so this reaches every ancestor.
      for (const item of shown) if (item.parent) shown.add(item.parent);
      for (const item of items) {
        if (item.isShown !== shown.has(item)) item.element.hidden = !(item.isShown = shown.has(item));
        if (!item.isRow) unfoldWhileFiltered(item, isFiltered);
      }
      for (const batch of batches) batch.hidden = [...batch.children].every((child) => child.hidden);

      for (const chip of chips) chip.setAttribute("aria-pressed", chip.value === code);
      const count = [...shown].filter((item) => item.isRow).length;
      byId("shown").textContent = `${isFiltered ? `${count} of ` : ""}${rowCount} shown`;
      byId("nothing").hidden = !(tree.hidden = shown.size === 0);
    }

    function unfoldWhileFiltered(group, isFiltered) {
      if (isFiltered) group.wasOpen ??= group.element.open;
      const isOpen = isFiltered || (group.wasOpen ?? group.element.open);
      if (group.element.open !== isOpen) group.element.open = isOpen;
      if (!isFiltered) group.wasOpen = undefined;
    }

    function showOnly(name) {
      for (const control of [search, ...selects]) control.value = "";
      code = name;
      apply();
    }

    const fold = (isOpen) => {
      for (const item of items) if (item.isShown && (isOpen || item.isRow)) item.element.open = isOpen;
    };
    for (const control of [search, ...selects]) control.addEventListener("input", apply);
    byId("expand").addEventListener("click", () => fold(true));
    byId("collapse").addEventListener("click", () => fold(false));
    byId("toolbar").hidden = byId("keys").hidden = false;
    apply();
    return showOnly;
  }

  // Unfolds what the address names, even where a filter hides it, and puts the focus on its heading.
  function reveal() {
    const target = byId(location.hash.slice(1));
    if (!target || target.matches("section")) return;
    if (target.closest("[hidden]")) showOnly("");
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    const heading = target.previousElementSibling?.matches("summary") ? target.previousElementSibling : null;
    heading?.focus({ preventScroll: true });
    target.scrollIntoView();
  }

  function step(direction) {
    const headings = [...document.querySelectorAll("summary")];
    const isReachable = (heading) =>
      !heading.closest("[hidden]") && !heading.parentElement.parentElement.closest("details:not([open])");
    if (direction < 0) headings.reverse();
    const side = direction > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const from = document.activeElement;
    const known = headings.indexOf(from);
    const start = known >= 0 ? known + 1 : headings.findIndex((it) => from.compareDocumentPosition(it) & side);
    if (start >= 0) headings.slice(start).find(isReachable)?.focus();
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const search = byId("search");
    const keys = { Escape: () => showOnly("") };
    if (event.target === search) Object.assign(keys, { Enter: () => step(1), ArrowDown: () => step(1) });
    else if (!event.target.matches("select")) {
      Object.assign(keys, { j: () => step(1), k: () => step(-1) }, search && { "/": () => search.select() });
    }
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  function onClick(event) {
    const link = event.target.closest("a");
    if (link?.dataset.show) showOnly(link.dataset.show);
    // The address does not change, so no other event follows.
    else if (link?.getAttribute("href") === location.hash) reveal();
  }

  addThemeSwitch();
  const showOnly = tree ? addFilters() : () => {};
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("hashchange", reveal);
  // Not at once: while it loads, the browser goes to the address itself, and takes the focus away.
  addEventListener("load", reveal);
})();
