// The student's part of the page: who is in Lab, and the questions before they hand in or leave.

import { element, onClick } from "./dom.js";
import { HandIn } from "./hand_in.js";
import { later, tr } from "./language.js";
import { link } from "./link.js";
import { notify } from "./notices.js";
import { open, write } from "./page.js";

const LONG_NOTICE_MS = 9000;

export class StudentPanel {
  #firmware;
  #isSaved = true;
  #mayLose = false;

  /** `student` is null outside a class link. `flush(leaving)` stores all that the firmware holds. */
  constructor(firmware, student, flush) {
    this.#firmware = firmware;
    const handIn = new HandIn(firmware, student);
    const openHandIn = () => {
      for (const id of ["stop", "unsaved"]) element(id).close();
      flush(Boolean(firmware.status.lab?.rolling));
      handIn.open();
    };
    onClick("hand-in", () => (firmware.status.lab?.rolling ? open("stop") : openHandIn()));
    for (const button of document.querySelectorAll(".hand-in-now")) button.addEventListener("click", openHandIn);

    onClick("student", () => open(this.#wouldLoseTrials() ? "unsaved" : "switch"));
    onClick("switch-anyway", () => {
      this.#mayLose = true;
      location.reload();
    });
    addEventListener("beforeunload", (event) => !this.#mayLose && this.#wouldLoseTrials() && event.preventDefault());

    element("student").hidden = element("hand-in").hidden = !student || link.isTrialRun;
    element("student-name").textContent = student?.label ?? "";
    element("trial-run").hidden = !link.isTrialRun;
  }

  /** Show whether the browser has stored the firmware's latest files. */
  showSaved(isSaved) {
    if (this.#isSaved && !isSaved) {
      const warning = tr("This browser is not saving. Results and records last only while this page is open.");
      notify("storage", warning, LONG_NOTICE_MS);
    }
    this.#isSaved = isSaved;
    element("not-saved").hidden = element("rescue").hidden = !this.#wouldLoseTrials();
    // Lab can also be reached through the stick's menu.
    if (!link.isTrialRun) element("hand-in").hidden &&= !this.#firmware.ask("classroom.has_trials");
  }

  /** Follow the student through Lab. Both arguments are what `marble.scenes.lab.progress` gives, or null. */
  showProgress(now, before) {
    if (link.isForClass && (now?.group !== before?.group || before === undefined)) {
      element("not-lab").hidden = Boolean(now);
      element("group").hidden = !now?.group;
      write("group-name", () => link.groupNames[now?.group] || now?.group);
    }
    if (hasEnded(now) !== hasEnded(before)) {
      element("hand-in").classList.toggle("due", hasEnded(now));
      if (hasEnded(now) && !link.isTrialRun)
        notify("ending", later("That was your last trial. Now hand in your results."));
    }
  }

  #wouldLoseTrials() {
    return !this.#isSaved && this.#firmware.ask("classroom.has_trials");
  }
}

const hasEnded = (progress) => Boolean(progress?.trials && progress.finished >= progress.trials && !progress.rolling);
