"""The page's bridge knows the trial's screen by this name."""

from marble.lab.screens.maze import TrialScreen

Trial = TrialScreen
