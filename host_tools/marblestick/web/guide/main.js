// The guide's page, which holds every language's guide and shows one.

import { element, onClick } from "./dom.js";
import { language, onLanguage, startLanguage } from "./language.js";

const articles = [...document.querySelectorAll("article")];

function show() {
  const wanted = articles.find(({ lang }) => lang === language()) ?? articles[0];
  for (const article of articles) article.classList.toggle("shown", article === wanted);
}

onClick("print", () => window.print());
await startLanguage("guide", element("language"));
onLanguage(show);
show();
