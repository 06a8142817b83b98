"""The teacher's page as tests use it, in any browser."""

from marble.lab import code, token
from marble.lab.trial import Trial
from support import browser, reporting

# Waiting within the page costs far less than asking it again and again.
_SHOWN = """async ([selector, words]) => {
  const shown = () => {
    const found = document.querySelector(selector);
    if (!found?.checkVisibility()) return "";
    return found.contentDocument?.body.textContent ?? found.innerText;
  };
  for (let looks = 0; looks < 400 && !(shown() && shown().includes(words)); looks++) {
    const fault = document.querySelector("#fault[open]");
    if (fault) throw new Error(fault.innerText);
    await new Promise((wake) => setTimeout(wake, 40));
  }
  return shown();
}"""


def trials_of(class_code, names, seed=1):
    """Return the trials of simulated students in that class, by name."""
    experiment = code.parse(class_code)
    simulated = reporting.simulated_class(experiment.design, len(names), seed, trials=experiment.trials)
    found = {name: [] for name in names}
    for trial in simulated:
        name = names[int(trial.participant) - 1]
        found[name].append(Trial(trial.run, name, experiment.for_participant(name).code, *tuple(trial)[3:]))
    return found


def lines_of(class_code, names, seed=1):
    found = trials_of(class_code, names, seed)
    return [token.line(name, [tuple(trial) for trial in found[name]]) for name in names]


class Teacher(browser.Tab):
    """A teacher at her page. `page` is Playwright's, or for most methods one from `support.engines`."""

    def wait_for(self, selector, words=""):
        """Return the text that the element shows, once it has these words."""
        for _ in range(5):  # WebDriver gives one script only 30 seconds
            if words in (text := self.page.evaluate(_SHOWN, [selector, words])) and text:
                return text
        raise AssertionError(f"{selector} shows {text!r}, without {words!r}")

    def make_class(self):
        """Press Make the class, and return the code."""
        self.wait_for("#minutes")
        self.page.click("#make")
        return self.wait_for("#code").replace(" ", "")

    def turn_to(self, step):
        self.page.click(f"#to-{step}")
        self.wait_for(f"#{step}:not([data-waiting])")

    def paste(self, text):
        self.page.evaluate("text => { document.getElementById('pasted').value = text }", text)
        self.page.click("#paste button")

    def seats(self):
        """Return each tile as its state, seat, trials and name."""
        return self.page.evaluate(
            """[...document.querySelectorAll("#seats li")].map(
                (li) => [li.className, ...[...li.children].map((part) => part.textContent)].join(" "))"""
        )

    def report(self, words=""):
        """Return the report's text, once it has these words."""
        return self.wait_for("#report", words)

    def download(self, selector):
        with self.page.expect_download() as coming:
            self.page.click(selector)
        return coming.value.path().read_bytes()
