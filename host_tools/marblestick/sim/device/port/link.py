"""What the stand-in modules are connected to."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..models.stick import Stick

stick: "Stick"
