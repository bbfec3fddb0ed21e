// Draws either game's board. The playground and the tournament report both use it. It knows no rules.

const EMPTY = ".";
const OFF = "#";
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** What a cell can be, and what a screen reader then says. */
const FLAGS = {
  selected: "selected",
  highlighted: "in a word",
  reachable: "within reach",
  traced: "in the chosen word",
  hinted: "in the hinted word",
  suggested: "in the hinted move",
};

export class Board {
  /** `element` becomes the grid. Each cell is a button with `data-row` and `data-col`. */
  constructor(element) {
    this.element = element;
    this.cells = [];
    element.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }

  /** Show these rows. `flags` has a list of [row, col] for any of the FLAGS, each of which is also a class. */
  draw(rows, flags = {}) {
    if (this.cells.length !== rows.length) this.#build(rows);
    // Mirrored, so that across words read as their script does. Most letters decide, as a list may hold strays.
    const letters = rows.join("").match(/\p{L}/gu) ?? [];
    this.element.dir = 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length ? "rtl" : "ltr";
    const flagged = Object.keys(FLAGS).map((name) => [name, new Set(flags[name]?.map(String))]);
    rows.forEach((text, row) =>
      // By code point: a letter may take two UTF-16 units.
      [...text].forEach((letter, col) => {
        const names = flagged.filter(([, cells]) => cells.has(`${row},${col}`)).map(([name]) => name);
        if (letter !== OFF) this.#put([row, col], letter === EMPTY ? "" : letter, names);
      }),
    );
  }

  /** A cell's name for a screen reader. */
  static place([row, col]) {
    return `row ${row + 1}, column ${col + 1}`;
  }

  at([row, col]) {
    return this.cells[row]?.[col];
  }

  #put(cell, letter, flags) {
    const button = this.at(cell);
    // A click is lost if its text is replaced between press and release.
    if (button.textContent !== letter) button.textContent = letter;
    button.className = [letter && "letter", ...flags].join(" ");
    button.ariaPressed = flags.includes("selected") ? "true" : null;
    button.ariaLabel = [letter || "empty", Board.place(cell), ...flags.map((name) => FLAGS[name])].join(", ");
  }

  #build(rows) {
    this.element.className = `board ${rows.join("").includes(OFF) ? "beads" : "tiles"}`;
    this.element.style.setProperty("--rows", rows.length);
    this.element.style.setProperty("--columns", [...rows[0]].length);
    this.cells = rows.map((text, row) =>
      [...text].map((letter, col) => {
        if (letter === OFF) return null;
        const button = document.createElement("button");
        Object.assign(button.dataset, { row, col });
        button.style.gridArea = `${row + 1} / ${col + 1}`;
        return button;
      }),
    );
    this.element.replaceChildren(...this.cells.flat().filter(Boolean));
    this.#makeTabStop(this.element.firstChild);
  }

  /** Tab stops at one cell, not at all 169. */
  #makeTabStop(button) {
    for (const other of this.element.children) other.tabIndex = other === button ? 0 : -1;
  }
}
