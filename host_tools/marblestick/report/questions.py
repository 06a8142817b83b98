"""The words of each design's worksheet and key. `{a}` and `{b}` are the names of the groups."""

from typing import NamedTuple

from marble.lab.experiment import FOG_GROUPS, INSIGHT, LEARNING, NAMED_GROUPS, TRANSFER, Experiment
from marblestick.text import later


class Sheet(NamedTuple):
    """One design's texts. Students see the prediction and the questions, and the rest is in the key."""

    prediction: str
    plan: str
    expected: str
    questions: tuple[tuple[str, str], ...]


_WHY_MEDIAN = (
    later("Why does the report use the median, and not the mean?"),
    later("One student who gets very lost pulls the mean up a long way, but hardly moves the median."),
)

_LEARNING = Sheet(
    later("You will run the same maze several times. What will happen to your time and your errors?"),
    later("Everyone runs the same maze again and again."),
    later("Times and errors fall steeply at first, and then level off."),
    (
        (
            later("Between which trials did you gain most? Why does the curve level off above zero?"),
            later("Most is gained early, when many errors are left to drop. Even a perfect run takes time."),
        ),
        (
            later("Did your time go on falling after your errors stopped? What were you still learning?"),
            later("Often it does. The route is known by then, but steering still improves."),
        ),
        (
            later("Is your own curve as smooth as the class's? What can a class's curve hide?"),
            later(
                "One person's curve has jumps and setbacks. Together they make a smooth curve that nobody"
                " had."
            ),
        ),
        _WHY_MEDIAN,
    ),
)

_GROUPS = Sheet(
    later("Half the class is “{a}” and half is “{b}”. Which group will be faster, and why?"),
    later("Both groups run the same maze with the same settings. You provide the condition: “{a}” or “{b}”."),
    later("Only a large difference shows in one class. “Cannot tell” is a common and honest result."),
    (
        (
            later("What did we change, what did we measure, and what did we keep the same?"),
            later(
                "We changed the condition and measured the time. The maze and the number of trials were"
                " the same."
            ),
        ),
        (
            later("Why did chance decide the groups, and not the students?"),
            later(
                "If students choose, the groups may differ in skill or interest before the experiment begins."
            ),
        ),
        (
            later("How often would chance alone give such a gap? What can we conclude, and what can we not?"),
            later(
                "If less than 5% of the time, chance is an unlikely cause. Otherwise we cannot tell: there"
                " may still be a difference, which more students would show."
            ),
        ),
        (
            later("What else differed between the groups, and could it explain the result?"),
            later(
                "Look at the report's table of groups: their sizes, who did not finish, and how they steered."
            ),
        ),
    ),
)

_TRANSFER = Sheet(
    later("Your last trial is in a new maze. Will your time there be like your first, or like your best?"),
    later(
        "The last trial is a new maze that is as long and has as many decisions. The groups swap the mazes."
    ),
    later("The new maze takes longer than the previous trial, and often a little less than the first."),
    (
        (
            later("Compare the new maze with the trial before it. What did you lose?"),
            later("Knowledge of the route. It is of no use in another maze."),
        ),
        (
            later("Compare the new maze with your first trial. What did you keep?"),
            later(
                "Skill in steering and ways of searching. Learning that helps in a new task is called"
                " transfer."
            ),
        ),
        (
            later("Why did half the class have the two mazes in the other order?"),
            later("One maze may be harder. With both orders, that cannot pass for an effect of learning."),
        ),
        _WHY_MEDIAN,
    ),
)

# Students have this sheet before they play, so no question speaks of blocks, maps or the last trials.
_INSIGHT = Sheet(
    later("You will see only what is near the ball. How will you remember the way?"),
    later(
        "Doors first lead each student along the long, middle and short paths. Free trials follow. Then the"
        " short path is blocked: twice before the middle path joins it, once after, and once more before."
        " Do not mention the blocks, or the question of this lesson, beforehand."
    ),
    later(
        "Most take the middle path after the near block. Those with a map take the long path after the far"
        " block. The design follows Tolman and Honzik's experiment with rats (1930)."
    ),
    (
        (
            later("Draw the maze from memory."),
            later(
                "Look for three paths, and for whether the short and the middle path share their last"
                " stretch."
            ),
        ),
        (
            later("Think of the trials in which you had to choose. Which way did you try first, and why?"),
            later(
                "The middle path avoids the near block. It leads back to the far block, so only the long"
                " path helps."
            ),
        ),
        (
            later("What had you learned about the maze? How do your choices show it?"),
            later(
                "Someone with a list of turns tries the next best path and fails: trial and error. Someone"
                " with a map sees that it must fail without trying it: insight."
            ),
        ),
        (
            later("Could one student choose well by luck? Why do we need the whole class?"),
            later(
                "Yes: at the far block, a guess is right half of the time. A whole class is seldom that"
                " lucky."
            ),
        ),
    ),
)
_OLD_INSIGHT = _INSIGHT._replace(
    plan=later(
        "Doors first lead each student along the long, middle and short paths. Free trials follow. In the"
        " last two trials the short path is blocked: first before the middle path joins it, and then after."
        " Do not mention the blocks, or the question of this lesson, beforehand."
    )
)

SHEETS = {
    LEARNING: _LEARNING,
    NAMED_GROUPS: _GROUPS,
    FOG_GROUPS: _GROUPS._replace(
        plan=later(
            "Both groups run the same maze. One sees only what is near the ball, and the other sees more."
        ),
        expected=later("Fog slows the first trials most. The gap narrows as the route is learned."),
    ),
    TRANSFER: _TRANSFER,
    INSIGHT: _INSIGHT,
}


def sheet(experiment: Experiment) -> Sheet:
    return _OLD_INSIGHT if experiment.design == INSIGHT and experiment.is_old else SHEETS[experiment.design]
