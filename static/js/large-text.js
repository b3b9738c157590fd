// For a browser set to large text, which no media query tells apart from a narrow window.

const root = document.documentElement;
const href = new URL("../css/large-text.css", import.meta.url);
const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
const follow = () => root.toggleAttribute("data-large-text", parseFloat(getComputedStyle(root).fontSize) > 19);

link.onload = () => {
  addEventListener("resize", follow);
  dispatchEvent(new Event("resize"));
};
document.head.append(link);
