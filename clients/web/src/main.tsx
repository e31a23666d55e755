import "./ui/base.css";
import "./ui/controls.css";
import "./ui/page.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { soloKey } from "./api/clients";
import { App } from "./app";
import { loadPictures } from "./cards/face";
import { href, replace, route } from "./router";
import { site } from "./site";

effect(() => {
  // The link of `ginrummy web` brings a key, which should not stay in the address.
  const { page, subject } = route.value;
  if (page !== "solo" || !site.isSolo) return;
  soloKey.value = subject;
  replace(href(""));
});

render(<App />, document.getElementById("app") as HTMLElement);
addEventListener("load", loadPictures);
