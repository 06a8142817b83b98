"""Insight's view: the fog, with the doors, blocks and gate. Each is seen only while it is shut."""

from marble.assets import lab as pictures
from marble.lab.screens.fog_view import FogView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from marble.display.ball_sprite import Marble
    from marble.display.screen import Screen
    from marble.lab.insight_course import InsightCourse


class InsightView(FogView):
    def __init__(self, screen: "Screen", ball: "Marble", course: "InsightCourse") -> None:
        super().__init__(screen, ball, course)
        plan, width = course.plan, course.arena.width
        self.add_mark(pictures.ONE_WAY, 2 * plan.gate - plan.join, plan.gate > plan.join)
        for wall in [plan.gate] + list(plan.doors.values()):
            self.add_mark(pictures.DOOR, wall, wall // width & 1)
        for wall in plan.blocks.values():
            self.add_mark(pictures.BLOCK, wall)
