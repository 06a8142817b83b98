// The guide's page, which holds every language's guide and shows one.

import { language, onLanguage, startLanguage } from "./language.js";

const articles = [...document.querySelectorAll("article")];

function show() {
  const wanted = articles.find(({ lang }) => lang === language()) ?? articles[0];
  for (const article of articles) article.classList.toggle("shown", article === wanted);
}

document.getElementById("print").addEventListener("click", () => window.print());
await startLanguage("guide", document.getElementById("language"));
onLanguage(show);
show();
