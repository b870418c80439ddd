// Sorts a table of the class "sortable" by the column whose heading is clicked. A cell with a
// data-value sorts as that number, and one without a figure comes last either way.
"use strict";

/** @param {HTMLTableElement} table @param {HTMLTableCellElement} head */
function sortTable(table, head) {
    const body = table.tBodies[0];
    const cell = (/** @type {HTMLTableRowElement} */ row) => row.cells[head.cellIndex];
    const numeric = [...body.rows].some((row) => cell(row).dataset.value);
    const ascending = head.ariaSort ? head.ariaSort === "descending" : !numeric;
    const sign = ascending ? 1 : -1;
    const rows = [...body.rows].sort((one, other) => {
        const [a, b] = [cell(one), cell(other)];
        if (!numeric) {
            return (
                sign *
                (a.textContent ?? "").localeCompare(b.textContent ?? "", "en", { numeric: true })
            );
        }
        if (!a.dataset.value || !b.dataset.value) {
            return Number(!a.dataset.value) - Number(!b.dataset.value);
        }
        return sign * (Number(a.dataset.value) - Number(b.dataset.value));
    });
    body.append(...rows);
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    head.ariaSort = ascending ? "ascending" : "descending";
}

for (const table of document.querySelectorAll("table")) {
    for (const head of table.matches(".sortable") ? table.rows[0].cells : []) {
        const button = document.createElement("button");
        button.append(...head.childNodes);
        button.onclick = () => sortTable(table, head);
        head.append(button);
    }
}
