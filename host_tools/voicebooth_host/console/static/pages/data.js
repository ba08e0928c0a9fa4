// Whole-site transfers: importing a staff list, backing up and restoring.

import { h } from "../lib/dom.js";
import { heading, only } from "../lib/parts.js";
import { backupCard, restoreCard } from "./backup.js";
import { importCard } from "./staff-list.js";

export async function dataPage() {
  return [
    heading("Import and backup", "Bring people in, and keep them safe"),
    importCard(),
    only("owners", h("div", { class: "columns" }, backupCard(), restoreCard())),
  ];
}
