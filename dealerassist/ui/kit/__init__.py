"""The widgets that every page is built from, sized in the units of `theme`. One that draws itself uses `paint`."""

from dealerassist.ui.kit.button import Action, Button, Kind, Tappable
from dealerassist.ui.kit.controls import Choice, Stepper, Toggle
from dealerassist.ui.kit.icons import Icon
from dealerassist.ui.kit.keyboard import TextSheet
from dealerassist.ui.kit.layout import Column, Field, Grid, Panel, Row, Spacer, handed
from dealerassist.ui.kit.light import DeviceLight
from dealerassist.ui.kit.lists import Item, ItemList, Scroll, side
from dealerassist.ui.kit.page import Sheet
from dealerassist.ui.kit.text import Text, aside, heading

__all__ = ["Action", "Button", "Choice", "Column", "DeviceLight", "Field", "Grid", "Icon", "Item", "ItemList"]
__all__ += ["Kind", "Panel", "Row", "Scroll", "Sheet", "Spacer", "Stepper", "Tappable", "Text", "TextSheet"]
__all__ += ["Toggle", "aside", "handed", "heading", "side"]
