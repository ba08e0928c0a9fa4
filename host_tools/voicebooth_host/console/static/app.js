// The frame around the pages: which page the address names, and whether the booth is within reach.

import { readAddress } from "./lib/address.js";
import { get, Refusal, takeTokenFromAddress } from "./lib/api.js";
import { h, onChange, show } from "./lib/dom.js";
import { button } from "./lib/forms.js";
import { card, heading, icon, notice, row } from "./lib/parts.js";
import { followStatus, watchStatus } from "./lib/status.js";
import { boothPage } from "./booth/page.js";
import { dataPage } from "./pages/data.js";
import { doorsPage } from "./pages/doors.js";
import { enrollPage } from "./pages/enroll.js";
import { logPage } from "./pages/log.js";
import { overviewPage } from "./pages/overview.js";
import { peoplePage } from "./pages/people.js";
import { personPage } from "./pages/person.js";
import { reportsPage } from "./pages/reports.js";
import { schedulesPage } from "./pages/schedules.js";
import { settingsPage } from "./pages/settings.js";

// A page is an async function of { about, id, query, signal, reload } that returns its elements.
const PAGES = {
  "": { label: "Overview", icon: "overview", draw: overviewPage },
  doors: { label: "All doors", icon: "door", draw: doorsPage, several: true },
  people: { label: "People", icon: "people", draw: (page) => (page.id ? personPage : peoplePage)(page) },
  enroll: { under: "people", draw: enrollPage },
  schedules: { label: "Schedules", icon: "calendar", draw: schedulesPage },
  log: { label: "Log", icon: "list", draw: logPage },
  reports: { label: "Reports", icon: "chart", draw: reportsPage },
  data: { label: "Backup", icon: "archive", draw: dataPage, roles: "managers" },
  settings: { label: "Settings", icon: "sliders", draw: settingsPage },
  booth: { label: "Booth", icon: "microphone", draw: boothPage, simulated: true },
};

const main = document.getElementById("page");
let about;
let visit = new AbortController();

function drawNavigation(pages, current) {
  show(document.getElementById("nav"), pages.filter(([, page]) => page.label).map(([name, page]) =>
    h("a", { href: `#/${name}`, class: page.roles && `for-${page.roles}`, "aria-current": name === current && "page" }, icon(page.icon), page.label)));
}

async function draw() {
  await takeTokenFromAddress();
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { name, id, query } = readAddress();
  let content;
  try {
    about ??= await get("about");
    const pages = Object.entries(PAGES).filter(([, page]) => (about.simulator || !page.simulated) && (about.several_doors || !page.several));
    const page = new Map(pages).get(name);
    drawNavigation(pages, page?.under ?? name);
    if (!page) throw new Refusal("not_found", "There is no such page.");
    content = await page.draw({ about, id, query, signal, reload: draw });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    content = [heading("This page cannot be shown"), card("", h("p", null, error.message), row(button("Try again", draw)))];
  }
  if (!signal.aborted) show(main, content);
}

async function navigate() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await draw();
  scrollTo(0, 0);
  (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

const drawBanner = onChange(({ problem, alarms, revocations }) => show(document.getElementById("banner"),
  problem && notice("bad", problem),
  alarms.length > 0 && notice("bad", alarms.join(" "), " ", h("a", { href: "#/" }, "See alarms")),
  revocations.length > 0 && notice("bad", `A revocation has not reached ${revocations.join(", ")}. `, h("a", { href: "#/doors" }, "See all doors"))));

await takeTokenFromAddress();
watchStatus(undefined, ({ status, problem }) => {
  const connection = document.getElementById("connection");
  connection.classList.toggle("live", !problem);
  show(connection, problem ? "Not connected" : [h("span", { class: "unseen" }, "Connected to "), status.name, status.role !== "owner" && ` (${status.role})`]);
  if (status) document.body.dataset.role = status.role;
  const onOverview = !readAddress().name;
  const behind = problem || onOverview || readAddress().name === "doors" ? [] : status.waiting.filter((one) => one.alarm);
  drawBanner({ problem, revocations: behind.map((one) => one.booth), alarms: problem || onOverview ? [] : [...new Set(status.alarms.map((alarm) => alarm.text))] });
});
followStatus();
addEventListener("hashchange", navigate);
navigate();
