import { render } from "preact";
import { App } from "./App";
import { keepFocus } from "./keepFocus";
import "./styles/base.css";
import "./styles/inputs.css";
import "./styles/results.css";
import "./styles/pictures.css";
import "./styles/print.css";

// A file dropped beside a box would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

const root = document.body.appendChild(document.createElement("div"));
keepFocus(root);
render(<App />, root);
