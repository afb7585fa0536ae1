"""Builds HTML as a tree, so that no text can ever become markup."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

Child: TypeAlias = Element | str | None


def tag(name: str, /, *children: Child | Iterable[Child], **attributes: str | float) -> Element:
    """`tag("p.note", "text")` has the class `note`. In an attribute's name, `_` is a hyphen."""
    name, *classes = name.split(".")
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        element.set(key.replace("_", "-"), value if isinstance(value, str) else f"{value:.4g}")
    for child in children:
        for part in [child] if child is None or isinstance(child, Element | str) else child:
            _add(element, part)
    return element


def as_html(element: Element) -> str:
    return tostring(element, "unicode", method="html")


def _add(parent: Element, child: Child) -> None:
    if isinstance(child, Element):
        parent.append(child)
    elif child and len(parent):
        parent[-1].tail = (parent[-1].tail or "") + child
    elif child:
        parent.text = (parent.text or "") + child
