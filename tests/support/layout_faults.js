// A function that names each of the page's own parts that is turned, cut, outside the window, or over another.

() => {
  const onDesk = document.querySelector(".back").checkVisibility();
  const selector = "h1, nav > *, .tile > *, #pad > *, #messages p, footer dd, .small-print";
  const parts = [...document.querySelectorAll(`${selector}, ${onDesk ? "#stick" : "#screen"}`)];
  const shown = parts.filter((part) => part.checkVisibility());
  const name = (part) => part.id || part.textContent.trim() || part.tagName;
  const isTurned = (part) => part && (getComputedStyle(part).rotate !== "none" || isTurned(part.parentElement));
  return shown.flatMap((part, index) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const covers = (other) => {
      if (other.contains(part)) return false;
      const box = other.getBoundingClientRect();
      return box.left < right - 1 && left < box.right - 1 && box.top < bottom - 1 && top < box.bottom - 1;
    };
    const isPicture = ["stick", "screen"].includes(part.id);
    return [
      !isPicture && isTurned(part) && `${name(part)} is turned`,
      !isPicture && part.scrollWidth > part.clientWidth + 1 && `${name(part)} is cut`,
      (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) && `${name(part)} is outside`,
      ...shown.slice(0, index).map((other) => covers(other) && `${name(part)} covers ${name(other)}`),
    ].filter(Boolean);
  });
};
