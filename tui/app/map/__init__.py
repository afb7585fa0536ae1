"""The board on screen, for any position."""

from tui.app.map.scene import Scene
from tui.app.map.view import MapView, paint

__all__ = ["MapView", "Scene", "paint"]
