"""The widgets that every page is built from. Their sizes are in the design units of `theme`."""

from dealerassist.ui.kit.button import Button, Kind, Tappable
from dealerassist.ui.kit.controls import Choice, Stepper, Toggle
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Field, Grid, Panel, Row, Spacer
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Item, ItemList, Scroll
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.paint import Box, Drawn, Painter
from dealerassist.ui.kit.text import Text, aside

__all__ = ["Box", "Button", "Choice", "Column", "DeviceLight", "Drawn", "Field", "Grid", "Icon", "Item"]
__all__ += ["ItemList", "Kind", "Painter", "Panel", "Row", "Scroll", "Sheet", "Spacer", "Stepper", "Tappable"]
__all__ += ["Text", "TextSheet", "Toggle", "aside"]
