// Draws either game's board. The playground and the tournament report both use it. It knows no rules.

const EMPTY = ".";
const OFF = "#";

export class Board {
  /** `element` becomes the grid. Each cell is a button with `data-row` and `data-col`. */
  constructor(element) {
    this.element = element;
    this.cells = [];
    element.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }

  /** Show these rows. Each other argument is a list of [row, col]. */
  draw(rows, { highlighted = [], selected = [], suggested = [] } = {}) {
    if (this.cells.length !== rows.length) this.#build(rows);
    // By code point: a letter may take two UTF-16 units.
    rows.forEach((text, row) => [...text].forEach((letter, col) => this.put([row, col], letter)));
    for (const [name, cells] of Object.entries({ highlighted, selected, suggested })) this.flag(name, cells);
  }

  at([row, col]) {
    return this.cells[row]?.[col];
  }

  letterAt(cell) {
    return this.at(cell).textContent || EMPTY;
  }

  put(cell, letter) {
    const button = this.at(cell);
    if (!button) return;
    button.textContent = letter === EMPTY ? "" : letter;
    button.classList.toggle("letter", letter !== EMPTY);
    button.ariaLabel = `${letter === EMPTY ? "empty" : letter}, row ${cell[0]}, column ${cell[1]}`;
  }

  /** Give a class to these cells, and to no others. */
  flag(name, cells) {
    for (const button of this.element.querySelectorAll(`.${name}`)) button.classList.remove(name);
    for (const cell of cells) this.at(cell).classList.add(name);
  }

  #build(rows) {
    this.element.className = `board ${rows.join("").includes(OFF) ? "beads" : "tiles"}`;
    this.element.style.setProperty("--size", rows.length);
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
