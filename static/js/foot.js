// A slip or a prompt makes the page's foot taller. The stylesheet needs its height, so that a
// control reached by keyboard or by an anchor is scrolled clear of it. Likewise for the notices that
// float over a page, whose end must scroll clear of them.

import { on } from "./page.js";

// On the GM's screen the dock has no foot. Beside a sheet, it shares a column with the feed.
const parts = () => Array.from(document.querySelectorAll(".foot:not(.seated > *), #dock:not(.foot *), #tray, #sheet-tabs"));
const floating = () => document.querySelector("#notices.floating");

function measure() {
  document.documentElement.style.setProperty("--notices", `${floating()?.offsetHeight ?? 0}px`);
  const tray = document.getElementById("tray");
  document.documentElement.style.setProperty("--tray", `${tray?.offsetHeight ?? 0}px`);
  const beside = tray && getComputedStyle(tray).position === "fixed";
  const boxes = parts().filter((part) => part !== tray || !beside).map((part) => part.getBoundingClientRect()).filter((box) => box.height);
  const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
  document.documentElement.style.setProperty("--foot", `${Math.max(0, height)}px`);
}

const observer = new ResizeObserver(measure);

function watch() {
  observer.disconnect();
  for (const part of parts()) observer.observe(part);
  if (floating()) observer.observe(floating());
  if (!parts().length) measure();
}

on("tablee:visited", watch);
on("tablee:drawn", watch);
